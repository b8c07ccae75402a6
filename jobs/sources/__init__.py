"""Finds and reads the columns that a definition needs."""
