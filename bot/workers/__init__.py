"""Costly work is kept apart from orders, and shared fairly. docs/limits.md has the rules."""

from bot.workers.jobs import Busy, JobFailed, OverBudget, Rejected
from bot.workers.pool import Workers
from bot.workers.shares import Background, Shares, Turns

__all__ = ["Background", "Busy", "JobFailed", "OverBudget", "Rejected", "Shares", "Turns", "Workers"]
