"""A real SMTP server on loopback, which keeps what it is sent."""

import email
import email.policy
import re
import threading

from aiosmtpd.controller import Controller

from tests.servers.ports import HOST, free_port

PATIENCE = 30


class MailServer:
    """Start a site with `**server.site_settings`, and read its mail with `link_for`."""

    def __init__(self):
        self.port = free_port()
        self.url = f"smtp://{HOST}:{self.port}"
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
            self, HOST, self.port, server_hostname="ravspel.test", ready_timeout=PATIENCE
        )
        self._controller.start()

    def stop(self):
        if self._controller:
            self._controller.stop()
        self._controller = None

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if self.refusals:
            return self.refusals.pop(0)
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        with self._news:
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
