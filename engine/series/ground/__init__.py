"""Ground movement and combat (SR 8, 9)."""
