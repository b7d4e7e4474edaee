"""The game's own options (GSR 16)."""
