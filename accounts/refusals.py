"""The refusal that HTTP answers with 403."""

from games.engine import Refusal


class Forbidden(Refusal):
    """Somebody else might have been allowed."""
