"""What the lobby does when a guest logs in to an account."""

from accounts.models import Bar, User
from accounts.sanctions import is_barred
from games.lobby.invitations import move_invitations
from games.lobby.models import Invitation, Seek
from games.lobby.signals import notices_topic


def hand_over_invitations(guest: User, account: User) -> None:
    """Give the account the invitations that a guest has sent and received."""
    move_invitations(Invitation.objects.all(), guest, account)


def hand_over_seek(guest: User, account: User) -> None:
    """Let the account go on with a guest's quick match, unless it seeks one too or may not."""
    User.objects.select_for_update(no_key=True).get(pk=account.pk)
    may_seek = not account.is_bot and not is_barred(account.pk, Bar.SITE)
    if may_seek and not Seek.objects.filter(user=account).exists():
        Seek.objects.filter(user=guest).update(user=account)
    Seek.objects.filter(user=guest).delete()
    notices_topic.publish([account.pk])
