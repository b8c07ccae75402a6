"""A model writes a whole report around slots, and keeps only the sentences that tie out."""
