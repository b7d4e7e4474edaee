"""The strike phases (SR 23.0, 26.0)."""
