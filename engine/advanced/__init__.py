"""The Advanced Game of the Series Rules, as this theater plays it (GSR 8.4 to 14, 17.2 to 17.9)."""
