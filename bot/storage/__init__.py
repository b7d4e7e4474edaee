"""All is kept in one SQLite file. A module's queries are about one kind of thing, and use the caller's transaction."""

from bot.storage.database import Database, Transaction
from bot.storage.files import StorageError

__all__ = ["Database", "StorageError", "Transaction"]
