"""Scheduled tournaments that run themselves."""
