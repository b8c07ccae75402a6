"""The checks of a source. Each stops the run or sets subjects aside, as declared."""
