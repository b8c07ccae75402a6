"""The shared nouns, as typed models."""
