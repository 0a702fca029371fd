"""The process's limit on open files. Every connection takes one."""

import resource
from contextlib import suppress

# macOS calls its hard limit infinite, but may refuse more than `kern.maxfilesperproc` or OPEN_MAX.
_LIMITS_TO_TRY = (65536, 24576, 10240, 4096)


def raise_open_files_limit() -> None:
    """Raise the soft limit as far as the system allows. It starts at 256 on macOS."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in _LIMITS_TO_TRY:
        limit = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if soft == resource.RLIM_INFINITY or soft >= limit:
            return
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
            return
