from celery import shared_task

from accounts import deleting
from accounts.notifications import mail
from accounts.sessions import SessionStore


@shared_task(name="accounts.clear_sessions")
def clear_sessions() -> None:
    SessionStore.clear_expired()


@shared_task(name="accounts.clear_guests")
def clear_guests() -> None:
    deleting.clear_guests()


@shared_task(name="accounts.send_mail")
def send_mail() -> None:
    mail.send_due_mail()
