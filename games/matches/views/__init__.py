"""The pages of finished matches: profiles, replays and statistics."""
