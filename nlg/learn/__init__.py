"""Learns a house style from past reports, and scores texts against tables and references."""
