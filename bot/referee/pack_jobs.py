"""The costly steps of `pack`, which the workers do. They remember the results by content, so none is done twice."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from bot.storage.editions import pack_bundle, unpack_bundle
from bot.workers import Rejected, Workers
from scenarios import Bundle, checks, packs

# About a second's play. Other people's work is done between one portion and the next.
_TURNS_A_PORTION = 80


async def check(workers: Workers, account: Hashable, base: Bundle, uploads: Sequence[packs.Upload]) -> packs.Applied:
    """Do what `packs.apply` does. Raises Rejected."""
    merge = partial(workers.slow, account, _merge, _sorted(base), tuple(uploads))
    applied, packed = await merge()
    for portion in _portions(applied.trials):
        await workers.slow(account, _play, packed, portion)
    # The trials can outlast the memory of this, and the next to ask for it may be holding a game's lock.
    await merge()
    return applied


async def carry(workers: Workers, account: Hashable, corrected: Bundle, origin: Bundle, onto: Bundle) -> packs.Carried:
    """Do what `packs.carry` does. Raises Rejected."""
    return await workers.slow(account, _carry, _sorted(corrected), _sorted(origin), _sorted(onto))


async def export(workers: Workers, account: Hashable, bundle: Bundle) -> tuple[dict[str, bytes], bytes]:
    """Return each file by its name, and a zip of them all."""
    return await workers.quick(account, _export, _sorted(bundle))


@contextmanager
def rejecting() -> Iterator[None]:
    """Turn a pack's problems into a rejection that says so."""
    try:
        yield
    except packs.PackError as error:
        reason = f"I can't use this pack, so nothing changes.\n{error}"
        raise Rejected("limit" if error.oversized else "malformed", reason) from None


def _sorted(bundle: Bundle) -> dict[str, str]:
    """Put the files in order, so that the same data makes the same job wherever it came from."""
    return dict(sorted(bundle.items()))


def _portions(trials: Sequence[checks.Trial]) -> Iterator[tuple[checks.Trial, ...]]:
    portion: list[checks.Trial] = []
    for trial in trials:
        if portion and sum(each.turns for each in portion) + trial.turns > _TURNS_A_PORTION:
            yield tuple(portion)
            portion = []
        portion.append(trial)
    if portion:
        yield tuple(portion)


def _merge(base: Bundle, uploads: Sequence[packs.Upload]) -> tuple[packs.Applied, bytes]:
    with rejecting():
        applied = packs.merge(base, uploads)
    return applied, pack_bundle(applied.bundle)


def _play(packed: bytes, trials: Sequence[checks.Trial]) -> None:
    with rejecting():
        packs.play_trials(unpack_bundle(packed), trials)


def _carry(corrected: Bundle, origin: Bundle, onto: Bundle) -> packs.Carried:
    with rejecting():
        return packs.carry(corrected, origin, onto)


def _export(bundle: Bundle) -> tuple[dict[str, bytes], bytes]:
    files = packs.export(bundle)
    return files, packs.zipped(files)
