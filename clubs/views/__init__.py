"""The pages of clubs, and the score pad."""
