"""How a tournament's open pages and its club take part in it."""

from django.dispatch import Signal

from common.live.pubsub import Topic

# Publish the ids of the tournaments that have changed.
tournaments_topic = Topic[str]("tournaments")
# Sent with a `club`'s id and `user_ids`. The answer maps each member's id to whether they lead it.
club_roles_requested = Signal()
# Sent with a `club`'s id and a `user`. If that is a member, the answer has its `name` and `url`.
club_link_requested = Signal()
# Sent with a `club`'s id and a `user` who is going. The answer is who leads it then, if anyone.
club_heir_requested = Signal()
# Sent with a locked `tournament` and a `heat`, when that is scored, corrected, voided or restored.
heat_scored = Signal()
