import itertools
import json
import weakref

import pytest

from tests.live.client import Account, Socket

_MAKE_ACCOUNTS = """
import json
from accounts.models import User
from accounts.tokens import issue_token
print(json.dumps({{name: issue_token(User.objects.create_user(name)) for name in {names}}}))
"""
_numbers = itertools.count()
_unused = weakref.WeakKeyDictionary()


def accounts_of(server, count):
    """Accounts that no test has used. They are made many at a time, since a command is slow."""
    unused = _unused.setdefault(server, [])
    if len(unused) < count:
        names = [f"player{next(_numbers)}" for _ in range(120)]
        printed = server.manage("shell", "-c", _MAKE_ACCOUNTS.format(names=names))
        unused += json.loads(printed.splitlines()[-1]).items()
    return [Account(server, *unused.pop()) for _ in range(count)]


@pytest.fixture(params=["embedded", "cluster"])
def players(request):
    """Two accounts. On the cluster they use a server each."""
    if request.param == "embedded":
        return accounts_of(request.getfixturevalue("site"), 2)
    return request.getfixturevalue("apart")


@pytest.fixture
def apart(cluster):
    one, other = accounts_of(cluster.servers[0], 2)
    return one, other.on(cluster.servers[1])


@pytest.fixture
def pair(site):
    return accounts_of(site, 2)


@pytest.fixture
def accounts():
    return accounts_of


@pytest.fixture(autouse=True)
def _close_sockets():
    yield
    while Socket.opened:
        Socket.opened.pop().close()
