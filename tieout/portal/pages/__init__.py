"""The routes that give HTML."""
