"""Real servers for the tests: processes on loopback, in scratch folders."""
