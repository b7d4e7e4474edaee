"""A game or campaign that is open for a request: its seats, rights, clocks and those who play for its sides."""
