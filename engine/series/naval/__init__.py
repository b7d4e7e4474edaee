"""Sea control, ships, sea transport, landings and mines (SR 7, 8.5.6 to 8.5.8)."""
