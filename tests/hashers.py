"""The site's password hasher at its least cost, for the tests' own process."""

from accounts.hashers import Argon2


class CheapArgon2(Argon2):
    memory_cost = 8
    time_cost = 1
