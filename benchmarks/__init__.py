"""Measures the bots and the engines: `python -m benchmarks --help`."""
