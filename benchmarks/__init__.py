"""Times grade beside its baselines. Run `make bench`, or `python -m benchmarks --help`."""
