"""What damage does, how it heals, and wrecking one's own installations (SR 27.2.1, 27.3, 27.7)."""
