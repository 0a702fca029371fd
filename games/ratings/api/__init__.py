"""The REST API of leaderboards."""
