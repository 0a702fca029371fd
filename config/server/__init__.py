"""Running daphne and Celery."""
