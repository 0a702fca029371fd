import pytest
from django.test import Client

from accounts.models import User


@pytest.fixture
def clock(db, time_machine):
    time_machine.move_to(1_800_000_000, tick=False)
    return time_machine


@pytest.fixture
def people(db):
    """Makes verified accounts, or guests, by name."""

    def make(*names, guest=False):
        if guest:
            return [
                User.objects.create_user(f"guest-{name}", is_guest=True, guest_name=name)
                for name in names
            ]
        return [User.objects.create_user(name, is_verified=True) for name in names]

    return make


@pytest.fixture
def browser_of():
    def log_in(user):
        client = Client()
        client.force_login(user)
        return client

    return log_in
