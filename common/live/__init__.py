"""What the live parts of every app share: pub/sub, background loops and sockets."""
