"""Air combat as it is fought: engagements, rounds and breaking off (SR 22.6.2 to 22.6.6, 24.4.1)."""
