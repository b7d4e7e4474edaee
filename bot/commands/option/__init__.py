"""`option`: the optional rules of a game that has not started, and a server's saved sets of them."""
