"""Language: planning, writing and checking, in pure Python."""
