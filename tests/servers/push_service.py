"""A push service on loopback, with browsers whose messages it decrypts as they would."""

import json
import os
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.servers.ports import HOST

PATIENCE = 20
HANG = "hang"


def _write(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def _read(text):
    return urlsafe_b64decode(text + "==")


def _point(data):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), data)


class Device:
    """One subscription. It is given `answers`, each a status or (status, headers), and then 201."""

    def __init__(self, endpoint, answers, news):
        self.endpoint, self.answers, self._news = endpoint, list(answers), news
        self.tries, self.messages = [], []
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self._public = self._key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )

    @property
    def subscription(self):
        keys = {"p256dh": _write(self._public), "auth": _write(self._auth)}
        return {"endpoint": self.endpoint, "expirationTime": None, "keys": keys}

    def decrypt(self, body):
        """By RFC 8291, with nothing of the sender's library."""
        salt, sender, record = body[:16], body[21:86], body[86:]

        def derive(secret, salt, info, size):
            return HKDF(hashes.SHA256(), size, salt, info).derive(secret)

        shared = self._key.exchange(ec.ECDH(), _point(sender))
        secret = derive(shared, self._auth, b"WebPush: info\0" + self._public + sender, 32)
        key = derive(secret, salt, b"Content-Encoding: aes128gcm\0", 16)
        nonce = derive(secret, salt, b"Content-Encoding: nonce\0", 12)
        return json.loads(AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")[:-1])

    def wait_for(self, *, messages=0, tries=0):
        with self._news:
            assert self._news.wait_for(
                lambda: len(self.messages) >= messages and len(self.tries) >= tries, PATIENCE
            ), f"{len(self.tries)} tries, and {self.messages}"
        return self.messages


def signed_claims(headers):
    """The site's key and its claims, from a request whose signature holds (RFC 8292)."""
    parts = dict(one.split("=", 1) for one in headers["Authorization"][len("vapid ") :].split(","))
    signed, _, signature = parts["t"].rpartition(".")
    halves = (int.from_bytes(half) for half in (_read(signature)[:32], _read(signature)[32:]))
    _point(_read(parts["k"])).verify(
        utils.encode_dss_signature(*halves), signed.encode(), ec.ECDSA(hashes.SHA256())
    )
    return parts["k"], json.loads(_read(signed.split(".")[1]))


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service = self.server
        device = service.devices[self.path]
        body = self.rfile.read(int(self.headers["Content-Length"]))
        with service.news:
            answer = device.answers.pop(0) if device.answers else 201
            device.tries.append((time.monotonic(), self.headers))
            if answer == 201:
                assert len(body) <= 4096
                device.messages.append(device.decrypt(body))
            service.news.notify_all()
        if answer == HANG:
            service.released.wait()
            return
        status, headers = answer if isinstance(answer, tuple) else (answer, {})
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *arguments):
        pass


class PushService(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self):
        super().__init__((HOST, 0), _Handler)
        self.origin = f"http://{HOST}:{self.server_port}"
        self.devices, self.news, self.released = {}, threading.Condition(), threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.released.set()
        self.shutdown()
        self.server_close()

    def device(self, *answers):
        path = f"/push/{len(self.devices)}"
        self.devices[path] = Device(self.origin + path, answers, self.news)
        return self.devices[path]
