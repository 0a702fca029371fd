"""The client behind `ravspel connect`, which plays a user's own program at a site's tables."""
