"""The ways to say no. They are plain Python, so that the engine can raise them too.

Each kind has an HTTP status, which the API, the error pages and the sockets' close codes follow.
"""


class Refusal(Exception):
    """Something was not allowed, and nothing changed.

    `code` is for programs. `message` is translated where it is shown, and names no hidden card.
    """

    status = 409

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class InvalidInput(Refusal):
    """A value is wrong in itself, whoever sends it. `field` names it."""

    status = 400

    def __init__(self, code: str, message: str, field: str) -> None:
        super().__init__(code, message)
        self.field = field


class Unauthenticated(Refusal):
    """The caller's token is not valid."""

    status = 401


class Forbidden(Refusal):
    """The caller may not do this, though somebody else might."""

    status = 403


class NotFound(Refusal):
    """There is no such thing."""

    status = 404


class RateLimited(Refusal):
    """The caller has done this too often. `retry_after` is in seconds."""

    status = 429

    def __init__(self, code: str, message: str, retry_after: int = 0) -> None:
        super().__init__(code, message)
        self.retry_after = retry_after
