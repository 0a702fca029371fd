"""What each hint claims, written as a check against the engine and not against the bots."""
