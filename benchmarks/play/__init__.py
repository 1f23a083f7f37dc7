"""What `benchmarks.moves` and `benchmarks.load` share: a site, and people who play on it."""
