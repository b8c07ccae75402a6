"""Gets wordings from a model, and adopts only those that earn it."""
