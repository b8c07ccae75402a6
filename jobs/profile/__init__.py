"""Works out a first definition from a table."""
