"""How the other apps reach the notices that every page shows."""

from django.dispatch import Signal

from common.live.pubsub import Topic

# Publish the ids of the users whose notices have changed.
notices_topic = Topic[int]("lobby", int)
# Sent with `user_ids`. Each answer is those of them who have a message to read.
unread_requested = Signal()
# Sent with `user_ids`. Each answer yields pairs of a user's id and a bulletin.
bulletins_requested = Signal()
# Sent with a lobby `socket` as it opens. Each answer is a context manager that lasts as long as it.
subscriptions_requested = Signal()
# Sent with `user`. Each answer is a `Q` for the users whom they may invite without a name.
acquaintances_requested = Signal()
