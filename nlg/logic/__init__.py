"""Evaluates logical forms over evidence."""
