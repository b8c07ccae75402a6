"""Turns evidence into ordered passages."""
