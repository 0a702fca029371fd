"""What the embedded site costs apart from its moves: `python -m benchmarks.overhead`."""
