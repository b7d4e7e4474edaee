"""Players that are not people. Each is a function from a view to an order, and sees nothing else."""

from engine.players.advice import computer_order, hints

__all__ = ["computer_order", "hints"]
