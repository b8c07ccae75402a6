"""Python's garbage collector, set for work that makes many objects and few cycles."""

import gc


def collect_seldom() -> None:
    """By default it walks every loaded module over and over, which can double the time to read a report."""
    gc.set_threshold(100_000, 20, 100)
