"""The coach on the site: reviews that are asked for, worked out in Celery, stored and shown."""
