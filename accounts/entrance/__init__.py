"""Authentication pages: sign-up, log-in, passwords and two-factor, on django-allauth."""
