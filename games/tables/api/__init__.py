"""The REST API of tables."""
