"""Recomputes the examples' reports straight from the CSV files. It imports nothing of Tieout's."""
