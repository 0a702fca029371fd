"""`ravspel serve` with DATABASE_URL and REDIS_URL: several may share the stores and the folder."""

import contextlib

from tests.live.client import Account, play_on
from tests.servers.sites import embedded_site
from tests.servers.stores import Redis, scratch_postgres


def test_two_whole_sites_start_together_on_new_stores_and_share_a_match(tmp_path):
    with contextlib.ExitStack() as stack:
        postgres = stack.enter_context(scratch_postgres())
        redis = stack.enter_context(Redis(tmp_path))
        sites = [
            embedded_site(tmp_path, DATABASE_URL=postgres.url, REDIS_URL=redis.url)
            for _ in range(2)
        ]
        for site in sites:
            stack.callback(site.kill)
            site.launch()
        for site in sites:
            site.wait_until_ready()
        host, guest = (
            Account(site, name, site.token(name))
            for site, name in zip(sites, ["Åsa", "Bo"], strict=True)
        )
        table = host.make_table(guest, bots=["easy"], options={"max_rounds": 2})
        play_on([host.connect(table), guest.connect(table)])
        assert guest.record(table)["players"] == ["Åsa", "Mickel (bot)", "Bo"]
        assert not (sites[0].data / "ravspel.sqlite3").exists()
        assert "Traceback" not in sites[0].log_text()
