"""Sessions that know their user, so that all of one user's can be ended."""

from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends import db
from django.utils import timezone

from accounts.models import Session, Subscription
from common.database import fetch


class SessionStore(db.SessionStore):
    """Django salts each session with this class's name. Rename it, and every guest is lost."""

    @classmethod
    def get_model_class(cls) -> type[Session]:
        return Session

    def load(self) -> dict[str, Any]:
        """Read a live session cheaply, since every page does. Django sees to any other key."""
        for session in fetch(Session, "session_key", [self.session_key or ""]):
            if session.expire_date > timezone.now():
                return self.decode(session.session_data)
        return super().load()

    def cycle_key(self) -> None:
        """Take a new key, as after a change of password, and keep this browser's pushes."""
        former = self.session_key
        super().cycle_key()
        if former:
            Subscription.objects.filter(session_id=former).update(session_id=self.session_key)

    def create_model_instance(self, data: dict[str, Any]) -> Any:
        session: Any = super().create_model_instance(data)
        session.user_id = data.get(SESSION_KEY)
        return session
