"""Celery's queues. Each has threads of its own in a worker, so none waits behind another."""

PACED = "paced"  # tables where people are waiting
INSTANT = "instant"  # tables that play as fast as they can
MAIL = "mail"  # a mail server that hangs must hold nothing else up
SLOW = "slow"  # finalizing and housekeeping
