"""Live tables under load, on servers that are started for the purpose, on loopback."""

SEATS = 4
