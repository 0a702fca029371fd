"""Asking the apps above for something, by a Django signal."""

from typing import Any

from django.dispatch import Signal


def collect(signal: Signal, **arguments: Any) -> list[Any]:
    """Send a signal, and return the answers of the receivers that had one."""
    return [answer for _, answer in signal.send(None, **arguments) if answer]
