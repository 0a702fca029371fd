"""The link that lets an account choose a new password, to be handed over without mail."""

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.urls import reverse

from accounts.models import User


def reset_path(user: User) -> str:
    """Return the path of a link that works once, for two hours."""
    key = [user_pk_to_url_str(user), default_token_generator.make_token(user)]
    return reverse("account_reset_password_from_key", args=key)
