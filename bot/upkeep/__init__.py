"""A host checks, backs up and restores the database, moves a game, and deletes a user's data."""
