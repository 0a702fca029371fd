"""What any app may need. It has no models, and imports no app."""
