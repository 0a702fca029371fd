"""A real SMTP server on loopback, which keeps what it is sent."""

import email
import email.policy
import re
import ssl
import threading
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from urllib.parse import quote

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.servers.ports import HOST, free_port

PATIENCE = 30


def write_certificate(path):
    """Write a key and a self-signed certificate for loopback. `SSL_CERT_FILE` makes it trusted."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=ravspel.test")
    valid = (now - timedelta(days=1), now + timedelta(days=1))
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number(), *valid)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address(HOST))]), False)
        .sign(key, hashes.SHA256())
    )
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    path.write_bytes(private + certificate.public_bytes(pem))
    return path


class MailServer:
    """Start a site with `**server.site_settings`, and read its mail with `link_for`.

    It insists on the scheme's encryption, and on `login` if given. `options` are aiosmtpd's.
    """

    def __init__(self, scheme="smtp", *, certificate=None, login=None, **options):
        self.port = free_port()
        user = f"{quote(login[0], '')}:{quote(login[1], '')}@" if login else ""
        self.url = f"{scheme}://{user}{HOST}:{self.port}"
        self.login = login
        self.greetings = []  # the name that each letter's sender greeted with
        self._options = options
        if certificate:
            context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
            context.load_cert_chain(certificate)
            starttls = {"tls_context": context, "require_starttls": True}
            self._options |= starttls if scheme == "smtp+tls" else {"ssl_context": context}
        if login:
            # aiosmtpd counts only STARTTLS as encryption.
            self._options |= {
                "authenticator": self._check,
                "auth_require_tls": scheme == "smtp+tls",
            }
        self.site_settings = {"RAVSPEL_MAIL_URL": self.url, "RAVSPEL_MAIL_FROM": "fox@ravspel.test"}
        self.letters = []
        self.refusals = []  # what to answer the next senders, such as "451 Try later"
        self._news = threading.Condition()
        self._controller = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()

    def start(self):
        self._controller = Controller(
            self,
            HOST,
            self.port,
            server_hostname="ravspel.test",
            ready_timeout=PATIENCE,
            **self._options,
        )
        self._controller.start()

    def stop(self):
        if self._controller:
            self._controller.stop()
        self._controller = None

    def _check(self, server, session, envelope, mechanism, given):
        is_right = (given.login.decode(), given.password.decode()) == self.login
        return AuthResult(success=is_right, handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if self.login and not session.authenticated:
            return "530 5.7.0 Authentication required"
        if self.refusals:
            return self.refusals.pop(0)
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        with self._news:
            self.greetings.append(session.host_name)
            self.letters.append(
                email.message_from_bytes(envelope.content, policy=email.policy.default)
            )
            self._news.notify_all()
        return "250 OK"

    def take(self, address):
        """Waits for a letter to the address, and takes the oldest out of `letters`."""
        with self._news:
            found = self._news.wait_for(
                lambda: [letter for letter in self.letters if letter["To"] == address], PATIENCE
            )
            assert found, f"no letter came to {address}"
            self.letters.remove(found[0])
        return found[0]

    def link_for(self, address):
        """The link in the letter that `take` gives."""
        return re.search(r"https?://\S+", self.take(address).get_content())[0]
