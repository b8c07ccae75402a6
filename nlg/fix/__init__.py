"""Mends a text with span edits, which the checker must bear out."""
