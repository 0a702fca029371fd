"""What the site sends to people who may be elsewhere."""
