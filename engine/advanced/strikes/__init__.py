"""The strike phases, and the damage that they do (SR 23.0, 27.0)."""
