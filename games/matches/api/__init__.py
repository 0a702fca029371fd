"""The REST API of finished matches, of their players and of their statistics."""
