"""The REST API of tournaments."""
