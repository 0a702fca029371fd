import shutil
from pathlib import Path

import pytest

from tests.servers.environment import child_environment
from tests.servers.process import run

CHECKOUT = Path(__file__).parents[2]


def git(*arguments, cwd):
    # Inside a git hook, the GIT_ variables would point every command at the real repository.
    env = {name: value for name, value in child_environment().items() if name[:4] != "GIT_"}
    return run(["git", *arguments], env=env | {"GIT_CONFIG_GLOBAL": "/dev/null"}, cwd=cwd)


@pytest.fixture(scope="session")
def clone(tmp_path_factory):
    """A git repository with the working tree's files, less what git ignores."""
    folder = tmp_path_factory.mktemp("clone")
    git("init", cwd=folder)
    tree = [f"--git-dir={folder / '.git'}", f"--work-tree={CHECKOUT}"]
    names = git(*tree, "ls-files", "--others", "--exclude-standard", "-z", cwd=CHECKOUT)
    for name in filter(None, names.split("\0")):
        if (CHECKOUT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, folder / name)
    git("add", "--all", cwd=folder)
    git("-c", "user.name=test", "-c", "user.email=test@ravspel.test", "commit", "-m.", cwd=folder)
    return folder
