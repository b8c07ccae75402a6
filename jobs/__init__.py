"""The stages, the sources and the store."""
