"""Finding people to play with: open tables, invitations and quick match."""
