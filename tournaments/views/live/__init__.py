"""The part of a tournament's pages that changes: read and rendered once, and pushed to all."""
