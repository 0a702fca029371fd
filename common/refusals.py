"""The ways to say no. Plain Python, so that the engine can use them too."""


class Refusal(Exception):
    """Something was not allowed, and nothing changed. It never names a hidden card."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class Forbidden(Refusal):
    """Somebody else might have been allowed."""


class NotFound(Refusal):
    """There is no such thing."""


class InvalidInput(Refusal):
    """No table can be like that. `field` names the term that is at fault."""

    def __init__(self, code: str, message: str, field: str) -> None:
        super().__init__(code, message)
        self.field = field


class RateLimited(Exception):
    def __init__(self, retry_after: int) -> None:
        super().__init__(f"try again in {retry_after} s")
        self.retry_after = retry_after
