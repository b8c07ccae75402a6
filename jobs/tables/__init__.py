"""Reads tables from files, without Spark."""
