"""The REST API of the lobby, invitations and quick match."""
