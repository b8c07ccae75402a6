"""The Spark transforms that the stages are made of."""
