"""Hits and what they do, collateral damage, and wrecking one's own installations (SR 27.0 to 27.7, 27.10.1)."""
