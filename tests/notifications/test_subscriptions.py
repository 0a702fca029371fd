import pytest
from django.test import Client

from accounts.deleting import delete_account
from accounts.models import Notification, NotificationSettings, Subscription
from accounts.notifications.push_services import contact, service_of
from accounts.notifications.retention import erase_old
from accounts.notifications.subscriptions import MAX_SUBSCRIPTIONS
from accounts.personal_data import export_user
from accounts.tokens import issue_token
from config.env import variables
from config.env.data_folder import StartupError
from tests.accounts.visiting import PASSWORD, log_in, sign_up, signed_up, who
from tests.moderation.cast import browser_of
from tests.notifications.telling import ROUTE, phone_of, send_pushes, subscribe, tell, titles

pytestmark = pytest.mark.django_db


def new_guest():
    (client := Client()).post("/settings/", {"language": "sv", "theme": "dark"})
    return client


def reached(user, *devices):
    before = [len(device.messages) for device in devices]
    tell(user)
    send_pushes()
    return [len(device.messages) > count for device, count in zip(devices, before, strict=True)]


def test_only_known_push_services_and_the_operators_origins_are_allowed(settings):
    """It only reads the addresses, and sends nothing."""
    settings.PUSH_ORIGINS = ["http://127.0.0.1:8123"]
    allowed = [
        "https://fcm.googleapis.com/fcm/send/a:B-c_d",
        "https://updates.push.services.mozilla.com/wpush/v2/abc",
        "https://web.push.apple.com/abc",
        "https://wns2-db5p.notify.windows.com/w/?token=a%2bb%3d",
        "http://127.0.0.1:8123/abc",
    ]
    refused = [
        "http://fcm.googleapis.com/abc",
        "https://fcm.googleapis.com:8443/abc",
        "https://fcm.googleapis.com.ravspel.test/abc",
        "https://fcm.googleapis.com@ravspel.test/abc",
        "https://fcm.googleapis.com\\@ravspel.test/abc",
        "https://ravspel.test/https://fcm.googleapis.com/",
        "https://ravspel.test#.push.apple.com/",
        "https://web.push.apple.com/a\r\nb",
        "http://127.0.0.1:81234/abc",
        "http://127.0.0.1/abc",
        "",
    ]
    assert [one for one in allowed + refused if service_of(one)] == allowed


def test_the_operators_origins_are_read_as_browsers_write_them(monkeypatch):
    monkeypatch.setenv("ORIGINS", "HTTPS://Push.test:443/, http://127.0.0.1:8080")
    assert variables.origins("ORIGINS") == ["https://push.test", "http://127.0.0.1:8080"]
    monkeypatch.setenv("ORIGINS", "push.test")
    with pytest.raises(StartupError, match="ORIGINS"):
        variables.origins("ORIGINS")


def test_the_contact_is_never_at_localhost(settings):
    settings.PUBLIC_URL, settings.DEFAULT_FROM_EMAIL = "https://localhost", "fox@localhost"
    assert "localhost" not in contact()
    settings.PUBLIC_URL = "https://ravspel.test"
    assert contact() == "https://ravspel.test"


def test_a_bad_subscription_is_refused_with_its_field(asa, service):
    good, client = service.device().subscription, browser_of(asa)
    for field, change in [
        ("endpoint", {"endpoint": "https://ravspel.test/abc"}),
        ("endpoint", {"endpoint": good["endpoint"] + "a" * 2000}),
        ("keys", {"keys": None}),
        ("keys", {"keys": good["keys"] | {"auth": "å"}}),
        ("keys", {"keys": good["keys"] | {"p256dh": "B" + "A" * 86}}),
    ]:
        answer = client.post(ROUTE, good | change, content_type="application/json")
        assert (answer.status_code, answer.json()["fields"].keys()) == (400, {field})
    assert not Subscription.objects.exists()


def test_a_browser_has_one_owner_and_a_user_keeps_the_latest_browsers(asa, bo, service):
    shared = phone_of(bo, service)
    tell(bo, title="For Bo")
    for _ in range(2):
        subscribe(client := browser_of(asa), shared)
    assert client.get(ROUTE).json() == {"endpoints": [shared.endpoint]}
    assert (reached(asa, shared), titles(shared)) == ([True], ["Hej"])
    later = [subscribe(client, service.device()) for _ in range(MAX_SUBSCRIPTIONS)]
    assert reached(asa, shared, later[0], later[-1]) == [False, True, True]


def test_pushes_end_with_the_log_in_that_asked_for_them(service, time_machine):
    first, second, third = signed_up(), Client(), Client()
    user = who(first)
    log_in(second), log_in(third)
    phones = [subscribe(client, service.device()) for client in (first, second, third)]
    bearer = {"Authorization": f"Bearer {issue_token(user)}"}
    phones.append(subscribe(Client(), service.device(), headers=bearer))
    assert reached(user, *phones) == [True, True, True, True]
    third.post("/accounts/logout/")
    assert reached(user, *phones) == [True, True, False, True]
    new = {"password1": "åtta sorters kakor", "password2": "åtta sorters kakor"}
    assert first.post("/accounts/password/change/", new | {"oldpassword": PASSWORD}).url
    assert reached(user, *phones) == [True, False, False, True]
    user.tokens.all().delete()
    assert reached(user, *phones) == [True, False, False, False]
    assert first.delete(ROUTE).status_code == 204
    assert reached(user, *phones) == [False] * 4
    second.get("/")
    erase_old()
    assert not Subscription.objects.exists()


def test_a_guests_pushes_follow_it_when_it_signs_up_or_logs_in(service):
    first, second = new_guest(), new_guest()
    phones = [subscribe(client, service.device()) for client in (first, second)]
    assert reached(who(first), *phones) == [True, False]
    sign_up(first)
    second.post("/settings/notifications/", {"pushed": ["turn"], "time_zone": "Asia/Tokyo"})
    tell(who(second), title="To the guest")
    log_in(second)
    assert reached(who(first), *phones) == [True, True]
    assert "To the guest" in titles(phones[1])
    assert NotificationSettings.objects.get(user=who(first)).time_zone == "Asia/Tokyo"


def test_notifications_are_downloaded_and_deleted_with_their_user(asa, bo, service):
    phone = phone_of(asa, service)
    phone_of(bo, service)
    tell(asa)
    tell(bo, title="Åsa invites you", actor_id=asa.pk)
    exported = export_user(asa)["notifications"]
    assert (exported["recent"][0]["title"], len(exported["devices"])) == ("Hej", 1)
    assert phone.endpoint not in str(exported)
    delete_account(asa)
    assert (Subscription.objects.get().user, Notification.objects.count()) == (bo, 0)
