"""The REST API of clubs."""
