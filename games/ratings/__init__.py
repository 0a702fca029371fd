"""Elo ratings, their ledger and the leaderboards."""
