"""The pages of reviews, and their parts on other pages."""
