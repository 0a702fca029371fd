"""Becoming an account, and a verified one."""

from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts.guests import rename_lookalike_guests
from accounts.models import User
from accounts.names import name_is_taken
from accounts.signals import name_replaced
from common.spelling import lookalike_key, spelling_key


def sign_up(name: str, email: str, password: str, guest: User | None = None) -> User:
    """Make an account. A guest stays the same row, and so keeps its seats and matches.

    Raises ValidationError if someone else has just taken the name.
    """
    hashed = make_password(password)  # slow, so outside the transaction
    try:
        with transaction.atomic():
            guests = User.objects.select_for_update().filter(is_guest=True, is_deleted=False)
            user = (guest and guests.filter(pk=guest.pk).first()) or User()
            user.username, user.name_key, user.name_shape = (
                name,
                spelling_key(name),
                lookalike_key(name),
            )
            user.is_guest, user.guest_name, user.guest_shape = False, "", ""
            user.email, user.password, user.date_joined = email, hashed, timezone.now()
            user.is_verified = not settings.MAIL_URL
            # Naming the fields is what shows the new name at the guest's tables.
            fields = [field.name for field in User._meta.concrete_fields if not field.primary_key]
            was_guest = user.pk is not None
            user.save(update_fields=fields if was_guest else None)
            if was_guest:
                name_replaced.send(User, user=user)
            if email:
                EmailAddress.objects.create(user=user, email=email, primary=True)
            rename_lookalike_guests(user)
    except IntegrityError:
        raise name_is_taken() from None
    return user


def verify_all_without_mail() -> None:
    """Mark every account as verified if the site has no mail to confirm it with."""
    if not settings.MAIL_URL:
        waiting = User.objects.filter(is_verified=False, is_guest=False, is_deleted=False)
        waiting.update(is_verified=True)
