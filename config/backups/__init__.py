"""Backups: one file, the same for SQLite and PostgreSQL."""
