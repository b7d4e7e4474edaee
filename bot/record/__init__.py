"""A game's record is exported, verified, and loaded again for review."""
