"""Table sizes, pairing and standings: plain Python, with no clock and only seeded chance."""
