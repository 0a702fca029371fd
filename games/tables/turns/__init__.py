"""Turns that wait for someone who may be elsewhere: finding them, telling of them, and holidays."""
