"""The pages of challenges, and their panels on other pages."""
