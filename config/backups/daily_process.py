"""The child process that writes a daily backup to the folder that is its argument.

If it cannot, it prints the reason, which the administrator's page shows.
"""

import os
import sys
from pathlib import Path

from config.env.data_folder import StartupError


def main(folder: Path) -> int:
    os.nice(10)

    from config import logs
    from config.backups.restarting import SharedAccess
    from config.env import startup

    try:
        startup.set_up_django()
        logs.log_uncaught_errors()

        from config.backups.folder import add_backup
        from games.moderation.models import BackupKind

        SharedAccess()
        add_backup(folder, BackupKind.DAILY)
    except StartupError as error:
        print(error)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
