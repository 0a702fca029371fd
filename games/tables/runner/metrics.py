"""What the tables measure for Prometheus. No label names a table or a person."""

from prometheus_client import Histogram

MOVE_SECONDS = Histogram(
    "ravspel_move_seconds",
    "From taking up a client's move to having stored it and told this server's sockets.",
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
BOT_LATE_SECONDS = Histogram(
    "ravspel_bot_late_seconds",
    "From when a bot's move was due to when it was chosen.",
    ["pace"],
    buckets=(0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15),
)
