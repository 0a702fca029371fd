"""What an administrator needs to run the site: its state, errors, backups and growth."""
