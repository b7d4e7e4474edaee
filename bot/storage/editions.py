"""The data that games have pinned is kept by its digest."""

import asyncio
import json
from functools import lru_cache

from cachetools import LRUCache

import scenarios
from bot.storage.database import Database, pack, unpack
from bot.storage.files import StorageError
from engine.components import Components

_MOST_LOADED = 6
_MOST_PACKED_BYTES = 2 * 2**20


def pack_bundle(bundle: scenarios.Bundle) -> bytes:
    """Compress a bundle, as it is stored and as it is sent to a worker."""
    return pack(json.dumps(dict(bundle), sort_keys=True))


def unpack_bundle(packed: bytes) -> scenarios.Bundle:
    files: dict[str, str] = json.loads(unpack(packed))
    return files


@lru_cache(maxsize=4)
def load_packed(packed: bytes) -> Components:
    return scenarios.load(unpack_bundle(packed))


class Editions:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._loaded: LRUCache[str, Components] = LRUCache(_MOST_LOADED)
        self._packed: LRUCache[str, bytes] = LRUCache(_MOST_PACKED_BYTES, len)

    async def current(self) -> Components:
        """Return the data that came with this release."""
        return await asyncio.to_thread(scenarios.load)

    async def pin(self, bundle: scenarios.Bundle) -> Components:
        """Keep a bundle for good, so that a game can name it, and load it."""
        digest = await self.store(bundle)
        if (components := self._loaded.get(digest)) is None:
            components = self._loaded[digest] = await asyncio.to_thread(scenarios.load, bundle)
        return components

    async def store(self, bundle: scenarios.Bundle) -> str:
        """Keep a bundle for good without loading it, and return its digest."""
        digest = await asyncio.to_thread(scenarios.digest, bundle)
        if digest not in self._loaded:
            packed = await asyncio.to_thread(pack_bundle, bundle)
            async with self._database.writing() as db:
                await db.run("INSERT OR IGNORE INTO bundles VALUES (?, ?)", digest, packed)
        return digest

    async def pinned(self, digest: str) -> Components:
        if (components := self._loaded.get(digest)) is None:
            components = self._loaded[digest] = await asyncio.to_thread(scenarios.load, await self.bundle(digest))
        return components

    async def bundle(self, digest: str) -> scenarios.Bundle:
        return unpack_bundle(await self.packed(digest))

    async def packed(self, digest: str) -> bytes:
        """Return a bundle as it is stored, for `load_packed` or `unpack_bundle`."""
        if known := self._packed.get(digest):
            return known
        async with self._database.reading() as db:
            row = await db.row("SELECT files FROM bundles WHERE digest = ?", digest)
        if row is None:
            raise StorageError(f"The database has lost the data with digest {digest}.")
        packed: bytes = row[0]
        if len(packed) <= _MOST_PACKED_BYTES:
            self._packed[digest] = packed
        return packed
