"""The commands of `ravspel`."""
