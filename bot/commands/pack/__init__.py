"""`pack`: the game's data as files, and an owner's corrections to it."""
