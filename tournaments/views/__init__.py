"""The tournaments' pages and downloads."""
