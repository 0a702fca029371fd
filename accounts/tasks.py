from celery import shared_task

from accounts import deleting
from accounts.notifications import digest, mail, pushing, retention
from accounts.sessions import SessionStore


@shared_task(name="accounts.clear_sessions")
def clear_sessions() -> None:
    SessionStore.clear_expired()


clear_guests = shared_task(name="accounts.clear_guests")(deleting.clear_guests)
send_mail = shared_task(name="accounts.send_mail")(mail.send_due_mail)
send_pushes = shared_task(name="accounts.send_pushes")(pushing.send_due_pushes)
send_digests = shared_task(name="accounts.send_digests")(digest.send_due_digests)
erase_notifications = shared_task(name="accounts.erase_notifications")(retention.erase_old)
