"""Handing a letter to the mail server, and reading why it said no."""

import re
import smtplib
from base64 import b64encode
from contextlib import suppress
from email.utils import make_msgid, parseaddr
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.smtp import EmailBackend
from django.core.mail.message import sanitize_address
from django.utils.encoding import punycode

_LOGGED_IN, _GO_ON = 235, 334
_ENHANCED_STATUS = re.compile(rb"[245]\.\d{1,3}\.\d{1,3}\b")
# No such mailbox or domain, bad syntax, moved, a domain that takes no mail, and a closed mailbox.
_BAD_ADDRESS_STATUSES = ("5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10", "5.2.1")
_BAD_ADDRESS_CODES = (501, 550, 551, 553, 556)
# With no enhanced status, only its words tell "550 relay not permitted" from "550 no such user".
_ABOUT_THE_SITE = re.compile(
    rb"relay|rcpthosts|auth|log.?in|sender|helo|ehlo|tls|denied|polic|spam|block|listed|limit|quota",
    re.IGNORECASE,
)


class UnwritableAddress(ValueError):
    """The recipient's address cannot be put in a letter."""


def send_letter(to: str, subject: str, body: str, headers: dict[str, str] | None = None) -> None:
    """Send through the site's mail server. Raises OSError or ValueError if it is not taken."""
    try:
        sanitize_address(to, "utf-8")
    except ValueError:
        raise UnwritableAddress from None
    headers = {"Message-ID": make_msgid(domain=_own_host()), **(headers or {})}
    server = _Backend(**settings.MAIL_SERVER)
    try:
        EmailMessage(subject, body, to=[to], headers=headers, connection=server).send()
    finally:
        with suppress(OSError):
            server.close()


def is_bad_address(error: Exception) -> bool:
    """Whether the recipient's address is at fault, and not the site's settings or the server."""
    if not isinstance(error, smtplib.SMTPRecipientsRefused):
        return isinstance(error, UnwritableAddress)
    [(code, text)] = error.recipients.values()
    if status := _enhanced_status(text):
        return code >= 500 and status in _BAD_ADDRESS_STATUSES
    return code in _BAD_ADDRESS_CODES and not _ABOUT_THE_SITE.search(re.sub(rb"\S*@\S*", b"", text))


def describe_failure(error: Exception) -> str:
    """The reason for the log: the server's codes, but not its words, which quote addresses."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        [(code, text)] = error.recipients.values()
    elif isinstance(error, smtplib.SMTPResponseException):
        code, words = error.smtp_code, error.smtp_error
        text = words.encode() if isinstance(words, str) else words
    else:
        return type(error).__name__ + (f": {error}" if isinstance(error, OSError) else "")
    codes = f"{code} {_enhanced_status(text)}".strip()
    what = "the address was refused" if is_bad_address(error) else _refused_step(error)
    return f"{what}: the mail server answered {codes}"


def _refused_step(error: Exception) -> str:
    steps = {
        smtplib.SMTPHeloError: "the greeting was refused",
        smtplib.SMTPAuthenticationError: "the log-in was refused",
        smtplib.SMTPSenderRefused: "the sender was refused",
    }
    return steps.get(type(error), "sending was refused")


def _enhanced_status(text: bytes) -> str:
    found = _ENHANCED_STATUS.match(text)
    return found[0].decode() if found else ""


def _own_host() -> str:
    """The site's host as a greeting names it. Without a full name, the sender's domain."""
    host = urlsplit(settings.PUBLIC_URL).hostname or ""
    with suppress(ValueError):
        return f"[IPv6:{host}]" if ip_address(host).version == 6 else f"[{host}]"
    domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]
    return host if "." in host else punycode(domain)


class _Backend(EmailBackend):
    """Django's own greets with the machine's name, and logs in with ASCII alone."""

    def open(self) -> bool:
        address, host = (self.host, self.port), _own_host()
        timeout = settings.MAIL_SERVER["timeout"]
        if self.use_ssl:
            server: smtplib.SMTP = smtplib.SMTP_SSL(
                *address, host, timeout=timeout, context=self.ssl_context
            )
        else:
            server = smtplib.SMTP(*address, host, timeout=timeout)
        self.connection = server
        if self.use_tls:
            server.starttls(context=self.ssl_context)
        if self.username and self.password:
            _log_in(server, self.username, self.password)
        # The caller closes it, so that a failed farewell does not look like an unsent letter.
        return False


def _log_in(server: smtplib.SMTP, username: str, password: str) -> None:
    """Log in, in UTF-8 if need be, which smtplib cannot do."""
    if (username + password).isascii():
        server.login(username, password)
        return
    server.ehlo_or_helo_if_needed()
    offered = server.esmtp_features.get("auth", "").upper().split()
    if "PLAIN" in offered:
        mechanism, answers = "PLAIN", [f"\0{username}\0{password}"]
    elif "LOGIN" in offered:
        mechanism, answers = "LOGIN", [username, password]
    else:
        raise smtplib.SMTPNotSupportedError("The server offers neither AUTH PLAIN nor AUTH LOGIN.")
    code, text = server.docmd("AUTH", mechanism)
    for answer in answers:
        if code == _GO_ON:
            code, text = server.docmd(b64encode(answer.encode()).decode())
    if code != _LOGGED_IN:
        raise smtplib.SMTPAuthenticationError(code, text)
