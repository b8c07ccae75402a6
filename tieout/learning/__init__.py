"""`tieout learn` and `tieout eval`."""
