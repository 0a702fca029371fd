from celery import shared_task

from games.lobby.invitations import delete_old_invitations
from games.lobby.quick_match import pair_seekers

pair = shared_task(name="lobby.pair")(pair_seekers)
forget_invitations = shared_task(name="lobby.forget_invitations")(delete_old_invitations)
