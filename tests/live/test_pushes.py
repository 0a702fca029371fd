"""A running site and a push service on loopback, as a program with a token meets them."""

import json
import sqlite3
import time
from contextlib import closing

import httpx

from tests.servers.process import run
from tests.servers.push_service import HANG, PATIENCE, PushService, signed_claims
from tests.servers.sites import DATABASE, RAVSPEL, embedded_site

_TOKENS = """
import json
from accounts.models import User
from accounts.tokens import issue_token
names = ["Asa", "Bosse", "Cilla"]
print(json.dumps({name: issue_token(User.objects.create_user(name)) for name in names}))
"""


def wait_until_stored(site, count):
    """Wait until the site has stored the services' answers, and only `count` pushes are left."""
    deadline = time.monotonic() + PATIENCE
    with closing(sqlite3.connect(site.data / DATABASE)) as database:
        while database.execute("SELECT count(*) FROM accounts_push").fetchone() != (count,):
            assert time.monotonic() < deadline
            time.sleep(0.05)


def test_pushes_get_past_a_hanging_service_and_are_sent_once_across_a_restore(site_folder):
    with PushService() as service:
        site = embedded_site(site_folder(), RAVSPEL_PUSH_ORIGINS=service.origin)
        tokens = json.loads(site.manage("shell", "-c", _TOKENS).splitlines()[-1])

        def post(name, route, /, **body):
            headers = {"Authorization": f"Bearer {tokens[name]}"}
            answer = httpx.post(f"{site.url}/api/v1/{route}/", json=body, headers=headers)
            assert answer.status_code == 201, answer.text
            return answer.json()

        def invite(name):
            table = post("Asa", "tables", game="fox", seats=3)["id"]
            post("Asa", "invitations", table=table, name=name)
            return {"title": "Asa invites you to play", "body": "FOX!", "url": f"/t/{table}/"}

        with site:
            key = httpx.get(f"{site.url}/api/v1/push/").json()["public_key"]
            hanging = [service.device(*[HANG] * 9) for _ in range(20)]
            for device in hanging:
                post("Cilla", "push/subscriptions", **device.subscription)
            well, dead, busy, broken = phones = [
                service.device(*answers)
                for answers in ([], [410], [(429, {"Retry-After": "1"})], [500])
            ]
            for device in phones:
                post("Bosse", "push/subscriptions", **device.subscription)
            invite("Cilla")
            for device in hanging:
                device.wait_for(tries=1)
            first = invite("Bosse")
            assert well.wait_for(messages=1) == [first]
            # No hanging push has been given up and tried again, so this one did not wait for that.
            assert {len(device.tries) for device in hanging} == {1}
            assert busy.wait_for(messages=1) == broken.wait_for(messages=1) == [first]
            wait_until_stored(site, len(hanging))

        backup = site.log.with_name("backup.gz")
        run([RAVSPEL, "backup", backup], env=site.env, cwd=backup.parent)
        site = embedded_site(site_folder(), RAVSPEL_PUSH_ORIGINS=service.origin)
        run([RAVSPEL, "restore", backup], env=site.env, cwd=backup.parent)
        with site:
            second = invite("Bosse")
            assert well.wait_for(messages=2) == [first, second]
        assert len(dead.tries) == 1
        for _, headers in well.tries:
            signer, claims = signed_claims(headers)
            assert (signer, claims["aud"]) == (key, service.origin)
            assert time.time() < claims["exp"] < time.time() + 24 * 3600
            assert int(headers["TTL"]) > 3 * 24 * 3600
