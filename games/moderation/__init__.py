"""Reports, the dashboard, the log and fair-play signals."""
