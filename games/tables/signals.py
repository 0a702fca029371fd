"""How the apps above take part in a table. A receiver with nothing to add returns None."""

from django.dispatch import Signal

# Sent with `table`, `user` and `opened_for`, in the transaction that makes a table for something
# that an app above knows by that id. A refusal undoes the table.
table_opened = Signal()
# Sent with `table` and the table that was `played`, in the transaction that makes a rematch.
rematch_opened = Signal()
# Sent with a locked, open `table` whose host, `user`, has just changed its pace to `days`.
changed_to_days = Signal()
# Sent with `table`. The app that opened the table answers with its `SpecialTerms`. They are asked
# for and not stored, so that they also hold for a table that an older process has opened.
special_terms_requested = Signal()
# Sent with a private `table` and a `user`, who may be None. If the app that opened the table keeps
# it for some people, it answers with their `Circle`.
circle_requested = Signal()
# Sent with `table`. The answer is its page's `title`, and a `back_url` with its `back_label`.
# An `onward_url` takes the place of the rematch.
page_context_requested = Signal()
# Sent with `request` and its `user`, who may be None. Each answer is the HTML of a panel.
home_panels_requested = Signal()
# Sent with `request` and `table`. Each answer is the HTML of a panel for those who are seated.
waiting_room_panels_requested = Signal()
# Sent with `guest`, as that logs in. A receiver returns the ids of the tournaments in which the
# guest's seats are not to go to the account.
staying_seats_requested = Signal()
# Sent with `by`, a timedelta, when the wall clock has stepped back. It is sent once, in a
# transaction that has locked no table yet. Receivers move the waits that are under way.
clock_stepped_back = Signal()
