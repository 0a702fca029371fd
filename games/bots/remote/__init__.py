"""Somebody's own program at the tables of a site: the client behind `ravspel connect`."""
