from django.contrib.auth.hashers import Argon2PasswordHasher


class Argon2(Argon2PasswordHasher):
    """Argon2 with 19 MiB a hash. At Django's 100 MiB, a class that signs up would need 3 GB."""

    memory_cost = 19 * 1024
    time_cost = 3
    parallelism = 1
