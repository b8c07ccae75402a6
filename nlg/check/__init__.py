"""Reads the claims in a text, and judges each against the evidence."""
