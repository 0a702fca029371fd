from django.dispatch import Signal

# Each answer is the path, template and context of a page that is to work with no network. It is
# rendered once for everyone, in the active language, with no request and with `is_offline_copy`.
offline_page_requested = Signal()
