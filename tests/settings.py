"""The site's settings, on a scratch folder and whatever the shell's variables say."""

import atexit
import os
import shutil
import tempfile

from tests.servers.environment import forget_site_settings

forget_site_settings()
os.environ["RAVSPEL_DATA"] = tempfile.mkdtemp(prefix="ravspel-")
atexit.register(shutil.rmtree, os.environ["RAVSPEL_DATA"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403

del os.environ["RAVSPEL_DATA"]

# Every server that a test starts has the real one.
PASSWORD_HASHERS = ["tests.hashers.CheapArgon2"]
