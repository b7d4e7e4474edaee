"""`seat`: teams, substitutes, the computer, spectators and a side's own channel."""
