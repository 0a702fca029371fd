"""Plays bot matches with no server. It can start programs, so the site never imports it."""
