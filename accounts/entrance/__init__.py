"""Authentication pages: sign-up, log-in, passwords and two-factor, on django-allauth.

The folder keeps this name because the released settings have dotted paths into it.
"""
