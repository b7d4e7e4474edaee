"""Individual air units: their bases, air combat and air defense (SR 22.6, 22.6.5, 24.0, 22.1)."""
