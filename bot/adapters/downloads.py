"""The files that people attach are fetched from their platform's own file host and nowhere else."""

import asyncio
from collections.abc import Collection, Mapping
from functools import partial

import aiohttp
from yarl import URL

from bot.messages import Attachment, CannotFetch

_SECONDS = 20
_MOST_REDIRECTS = 3
_REDIRECTS = (301, 302, 303, 307, 308)


def attachment(
    name: str, size: int, url: str, origins: Collection[str], headers: Mapping[str, str] | None = None
) -> Attachment:
    return Attachment(name, size, partial(_download, url, size, origins, headers))


async def _download(url: str, size: int, origins: Collection[str], headers: Mapping[str, str] | None) -> bytes:
    try:
        address = URL(url, encoded=True)
        async with asyncio.timeout(_SECONDS), aiohttp.ClientSession() as session:
            # Redirects are followed by hand: each host has to be checked, and then needs the token too.
            for _ in range(_MOST_REDIRECTS + 1):
                if not address.absolute or address.user or str(address.origin()) not in origins:
                    raise CannotFetch("one is a link to another site, and I take only files that are uploaded here")
                async with session.get(address, headers=headers, allow_redirects=False) as response:
                    if response.status not in _REDIRECTS or "Location" not in response.headers:
                        return await _body(response, size)
                    address = address.join(URL(response.headers["Location"], encoded=True))
    except (aiohttp.ClientError, TimeoutError, ValueError):
        raise CannotFetch("the file host did not answer") from None
    raise CannotFetch("the file host sent me on too many times")


async def _body(response: aiohttp.ClientResponse, size: int) -> bytes:
    if response.status != 200:
        raise CannotFetch(f"the file host answered with HTTP {response.status}")
    data = bytearray()
    async for chunk in response.content.iter_any():
        data += chunk
        if len(data) > size:
            raise CannotFetch("one is larger than it was said to be")
    return bytes(data)
