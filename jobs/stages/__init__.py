"""Each stage is one function from files to files, safe to repeat."""
