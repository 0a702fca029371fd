from celery import shared_task

from games.lobby.invitations import forget_spent_invitations
from games.lobby.quick_match import pair_seekers


@shared_task(name="lobby.pair")
def pair() -> None:
    pair_seekers()


@shared_task(name="lobby.forget_invitations")
def forget_invitations() -> None:
    forget_spent_invitations()
