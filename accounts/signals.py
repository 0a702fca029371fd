from django.dispatch import Signal

# Sent with `user`, who has the new name, in the transaction in which a guest signs up, a moderator
# renames a user or a user is deleted. Nothing else changes a name that a seat or a result has
# stored. The user's row is locked by then, so a receiver must lock no table or tournament.
name_replaced = Signal()

# Sent with `user` just before a guest gets a name, while it still has the old one. `chosen` says
# whether the guest has typed it.
guest_renaming = Signal()

# Each answer is a `Q` for the guests who are not to be cleared away, however long they are gone.
kept_guests_requested = Signal()

# Sent just before pushes or digests go out, with their `keys`, a set, and `readers`, which has each
# key's user ids. An answer holds the keys that are no longer true, such as a turn that has passed,
# and `(key, user id)` where that goes for one reader. A receiver picks out its own app's keys.
outdated_keys_requested = Signal()
