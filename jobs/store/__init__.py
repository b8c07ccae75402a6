"""The store of reports, their evidence and the phrasebook, on SQLite or PostgreSQL."""
