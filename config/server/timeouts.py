"""How long a web server keeps an HTTP connection on which nothing happens."""

# A proxy must close an idle connection first, or it may send a request on one that is closing,
# and answer 502. Caddy's default is two minutes, and most others' is less.
IDLE_SECONDS = 130
# For a client that has stopped reading a streamed answer.
STALLED_SECONDS = 120
