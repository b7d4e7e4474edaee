"""Supply, isolation and repair (SR 19.0, 19.7, 27.9, GSR 10, 11)."""
