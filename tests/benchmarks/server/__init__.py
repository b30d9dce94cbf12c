"""A real server's speed against its targets: `python -m tests.benchmarks.server [NAME ...]`."""
