"""The optional rules of the Series Rules' Standard Game (SR 12.2.1, 13)."""
