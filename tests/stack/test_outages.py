"""What pages, the API and `/healthz` say while Redis is down or nothing can be stored."""

import contextlib
from datetime import timedelta

import psycopg
import pytest
from django.db import InternalError, OperationalError, connection, transaction
from django.test import Client
from django.utils import timezone

from accounts.models import Letter, User
from accounts.tokens import issue_token
from common import outages
from common.outages import Part
from config.env import startup, stores
from config.env.data_folder import StartupError
from games.moderation.operating import health
from games.moderation.operating.health import check_health
from tests.accounts.visiting import EMAIL, sign_up
from tests.moderation.cast import account, browser_of, text_at
from tests.servers.stores import Redis
from tests.tables.playing import new_user

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _no_memory_of_failures(monkeypatch):
    monkeypatch.setattr(outages, "_failed_at", {})
    monkeypatch.setattr(health, "_trial_write", health._TrialWrite())
    monkeypatch.setattr(health, "_SECONDS_BETWEEN_WRITES", 0)


@pytest.fixture
def client():
    return Client(raise_request_exception=False)


@pytest.fixture
def redis(settings, tmp_path):
    with Redis(tmp_path) as running:
        settings.REDIS_URL = running.url
        settings.CACHES = settings.CACHES | {"default": stores.cache(running.url)}
        settings.THROTTLE_STORAGE = stores.redis_database(running.url, 2)
        yield running


@contextlib.contextmanager
def pragma(name, value):
    with connection.cursor() as cursor:
        [before] = cursor.execute(f"PRAGMA {name}").fetchone()
        cursor.execute(f"PRAGMA {name} = {value}")
    try:
        yield
    finally:
        connection.connection.execute(f"PRAGMA {name} = {before}")


def assert_try_again(answer, words="Try again in a moment."):
    assert (answer.status_code, answer["Retry-After"]) == (503, "10")
    assert "no-store" in answer["Cache-Control"]
    assert words in answer.text


def test_a_well_site_answers_as_it_always_has(client, redis):
    answer = client.get("/healthz")
    assert (answer.status_code, answer.json(), check_health()) == (200, {"status": "ok"}, [])
    assert client.get("/healthz?part=moon").status_code == 400


def test_without_redis_a_server_stays_in_service_and_says_what_it_lacks(client, redis):
    assert check_health() == []
    redis.kill()
    answer = client.get("/healthz")
    assert answer.status_code == 200
    assert answer.json() == {"status": "Redis does not answer", "unwell": ["redis"]}
    assert client.get("/healthz?part=redis").status_code == 503
    assert client.get("/healthz?part=database&part=disk").json() == {"status": "ok"}
    redis.start()
    assert check_health() == []


def test_without_redis_logging_in_says_try_again_and_the_rest_works(client, redis, settings):
    settings.MAIL_URL = "smtp://127.0.0.1:1"
    redis.kill()
    assert_try_again(sign_up(client))
    assert_try_again(client.post("/accounts/password/reset/", {"email": EMAIL}))
    login = {"login": "Bo", "password": "hemligt"}
    in_swedish = client.post("/accounts/login/", login, headers={"Accept-Language": "sv"})
    assert_try_again(in_swedish, "Försök igen om en stund.")
    for path in ("/", "/accounts/login/", "/lobby/", "/api/v1/results.csv"):
        assert client.get(path).status_code == 200
    redis.start()
    assert sign_up(client).status_code == 302


def test_try_again_leads_back_to_the_page_or_the_form_and_never_to_another_site(client):
    def retry(answer):
        assert_try_again(answer)
        return answer.context["retry"]

    def fail(*_):
        raise OperationalError

    form, own = "http://testserver/accounts/signup/?next=/lobby/", {"Host": "testserver"}
    with connection.execute_wrapper(fail):
        assert retry(client.get("/tournaments/?page=2")) == "/tournaments/?page=2"
        for came_from, expected in {form: form, "https://other.test/": "", "": ""}.items():
            headers = own | {"Referer": came_from}
            assert retry(client.post("/accounts/signup/", headers=headers)) == expected


def test_when_nothing_can_be_stored_the_disk_is_named_and_reading_goes_on(client):
    token = {"Authorization": f"Bearer {issue_token(new_user())}"}
    with pragma("query_only", 1):
        assert check_health() == [Part.DISK]
        answer = client.get("/healthz")
        assert (answer.status_code, answer.json()["unwell"]) == (503, ["disk"])
        assert client.get("/api/v1/matches/").status_code == 200
        table = {"game": "fox", "seats": 2}
        answer = client.post("/api/v1/tables/", table, "application/json", headers=token)
        assert_try_again(answer)
        assert answer.json()["code"] == "unavailable"
        assert_try_again(sign_up(client))


@pytest.mark.django_db(transaction=True)
def test_an_administrator_can_still_open_the_dashboard_and_is_told_what_is_unwell(redis):
    office = browser_of(account("Astrid", is_staff=True, is_superuser=True))
    assert "Redis" not in text_at(office, "/moderation/site/")
    redis.kill()
    # The next page would note both the visit and its language.
    User.objects.update(seen_at=timezone.now() - timedelta(days=2), seen_language="sv")
    with pragma("query_only", 1):
        for path in ("/moderation/", "/moderation/site/"):
            page = text_at(office, path)
            assert "No move can be saved" in page
            assert "Redis does not answer" in page


@pytest.mark.django_db(transaction=True)
def test_a_write_that_finds_the_disk_full_counts_though_a_smaller_one_fits(monkeypatch):
    with pragma("max_page_count", 1):
        assert check_health() == []
        with pytest.raises(OperationalError, match="full") as failure, transaction.atomic():
            Letter.objects.create(to=EMAIL, sealed="x" * 4_000_000)
    assert outages.record_failure(failure.value) == Part.DISK
    assert check_health() == [Part.DISK]
    monkeypatch.setattr(outages, "RETRY_SECONDS", 0)
    assert check_health() == []


def test_wrong_sql_is_no_outage_and_the_api_says_so_in_json(client):
    def mistype(execute, sql, *rest):
        return execute(sql.replace("SELECT", "SELEKT"), *rest)

    with connection.execute_wrapper(mistype):
        answer = client.get("/api/v1/matches/")
    assert (answer.status_code, answer.json()["code"]) == (500, "server_error")
    answer = client.get("/api/v1/matches/", headers={"Host": "other.test"})
    assert (answer.status_code, answer.json()["code"]) == (400, "bad_request")


@pytest.mark.parametrize("step", [startup.require_migrated, startup.prepare_accounts])
def test_a_process_that_loses_the_database_while_starting_says_so_in_one_line(step):
    def fail(*_):
        raise OperationalError("the connection is lost\nand more")

    with connection.execute_wrapper(fail), pytest.raises(StartupError) as stop:
        step()
    assert str(stop.value) == "Lost the database: the connection is lost"


@pytest.mark.parametrize(("state", "part"), [("XX000", Part.DATABASE), ("25P02", None)])
def test_postgresqls_own_failure_is_an_outage_and_a_misused_transaction_is_not(state, part):
    error = InternalError()
    error.__cause__ = psycopg.errors.lookup(state)()
    assert outages.failed_part(error) == part
