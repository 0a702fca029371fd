#!/usr/bin/env python
"""Django's commands from a checkout: the same as `ravspel manage`."""

import sys

from config.cli import main

if __name__ == "__main__":
    main(["manage", *sys.argv[1:]])
