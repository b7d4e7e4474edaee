"""The table is the same bot in a terminal, for a person at a prompt, for piped lines, and for scripts."""

from bot.adapters.table.run import run_table

__all__ = ["run_table"]
