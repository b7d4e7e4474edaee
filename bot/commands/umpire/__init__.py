"""`umpire`: corrections, rollbacks and the neutral umpire."""
