"""The pages for reporting, for those who were acted on, and the dashboard."""
