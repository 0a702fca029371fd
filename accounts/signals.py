from django.dispatch import Signal

# Sent with `guest` and `account` when a guest's browser logs in to an account that it had before.
guest_logged_in = Signal()
