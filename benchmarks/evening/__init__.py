"""A club's evening on the embedded site, which is started for the purpose, on loopback."""
