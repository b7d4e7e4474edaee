"""Finding ships, fighting them and mending them (SR 17.0)."""
