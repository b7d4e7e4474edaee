"""Air Points, air defense and everything that goes through the air (SR 6, 8.5.2 to 8.5.4)."""
