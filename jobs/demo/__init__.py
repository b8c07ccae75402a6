"""A fictional warehouse, for the demo, the tests and the benchmarks."""
