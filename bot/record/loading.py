"""A finished game's export may come from anyone, so all of it is checked before any is kept."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated

from pydantic import BaseModel, Field

import engine
import scenarios
from bot.record import limits
from bot.record.archive import Archive
from bot.record.limits import BadExport, OversizedExport, require_at_most
from bot.record.verify import parse, verify
from bot.storage.carrying.states import is_old, load_old_state
from bot.storage.database import pack
from bot.storage.entries import PUBLIC, Entry, standing
from bot.storage.records import StoredPhase, StoredRecord, pack_entries
from engine.components import Components
from engine.core.dice import Dice
from engine.core.events import Event
from engine.core.saving import load_state, save_state
from engine.core.state import Ledger, State
from engine.core.tagged import load
from scenarios import Bundle, checks
from scenarios.packs import first_release
from scenarios.packs.carrying import for_a_game_under_way
from scenarios.tables import Oversized

_LAST_TURN = 9999


class Player(BaseModel):
    side: str
    name: str


class Heading(BaseModel):
    game: str
    data: str
    players: Annotated[list[Player], Field(min_length=1)]
    commitment: str
    seed: str
    later_seeds: list[str] = []
    phrases: list[str]
    fixed_seed: bool
    running_hash: str
    rolls: int


class _Past(BaseModel):
    events: list[Entry]
    archive: str


@dataclass(frozen=True, slots=True)
class Loaded:
    """`title` is the scenario's name, and `counts` has the number of entries for each audience."""

    heading: Heading
    title: str
    bundle: Bundle
    state: State
    counts: dict[str, int]
    past: StoredRecord


def load_export(data: bytes) -> Loaded:
    """Raise BadExport unless it is the unaltered record of a finished game, within the limits."""
    heading, saved, counts, entries, packed = _read(data)
    with _reading("archive"):
        archive = Archive(packed)
        bundle: Bundle = archive.data()
    with _reading("state"):
        old = is_old(saved)
    with _reading("data"):
        checks.require_size(bundle)
        files = first_release.data() if old else scenarios.release()
        _require(set(bundle) <= set(files) and scenarios.digest(bundle) == heading.data)
        bundle = for_a_game_under_way(bundle).bundle if old else bundle
        components = scenarios.load(bundle)
    with _reading("state"):
        state = _playable(components, saved, old)
        scenario = components.scenarios[state.scenario]
        _require(state.outcome is not None and {player.side for player in heading.players} <= set(scenario.sides))
    phases: dict[int, StoredPhase] = {}
    size = sum(map(len, entries))
    require_at_most(size, limits.LARGEST_PAST, "bytes of compressed history")
    with _reading("archive"):
        for number, text in archive.phases():
            _require(1 <= number <= counts[PUBLIC])
            phases[number] = _phase(number, _playable(components, text, old))
            size += len(phases[number].state)
            require_at_most(len(phases), limits.MOST_PHASES, "phases")
            require_at_most(size, limits.LARGEST_PAST, "bytes of compressed history")
    return Loaded(heading, scenario.name, bundle, state, counts, StoredRecord(entries, tuple(phases.values())))


def _read(data: bytes) -> tuple[Heading, str, dict[str, int], tuple[bytes, ...], str]:
    """Return the heading, state, counts, entries and archive, so that the parsed file is freed before the archive."""
    record = parse(data)
    if isinstance(events := record.get("events"), list):
        require_at_most(len(events), limits.MOST_KEPT_EVENTS, "events")
    del events
    if faults := verify(record).faults:
        raise BadExport(f"it has been altered. {faults[0][:300].removesuffix('.')}")
    with _reading("heading"):
        heading = Heading.model_validate(record)
    require_at_most(len(heading.players), limits.MOST_PLAYERS, "players")
    require_at_most(len(str(heading)), limits.LARGEST_HEADING, "characters in its names and seeds")
    with _reading("archive"):
        past = _Past.model_validate(record)
    with _reading("state"):
        state = json.dumps(record["state"])
    record.clear()
    with _reading("events"):
        counts = _counted(past.events)
    return heading, state, counts, pack_entries(past.events), past.archive


@contextmanager
def _reading(part: str) -> Iterator[None]:
    """A checksum can be forged, so a part may fail in any way at all."""
    try:
        yield
    except (OversizedExport, MemoryError):
        raise
    except Oversized as error:
        raise OversizedExport(f"its {part} is past a limit ({error})") from None
    except Exception as error:
        raise BadExport(f"its {part} can't be read, because it is damaged or a later nextwar wrote it") from error


def _require(sound: bool) -> None:
    if not sound:
        raise ValueError("nextwar never writes that")


def _counted(entries: list[Entry]) -> dict[str, int]:
    counts: dict[str, int] = {}
    for entry in entries:
        counts[entry.audience] = counts.get(entry.audience, 0) + 1
        _require(
            entry.number == counts[entry.audience] and 0 <= entry.turn <= _LAST_TURN and entry.audience.isprintable()
        )
    busiest = max(Counter(entry.turn for entry in entries).values(), default=0)
    require_at_most(busiest, limits.MOST_EVENTS_A_TURN, "events in a turn")
    require_at_most(len(counts), limits.MOST_PLAYERS, "audiences")
    for entry in standing(entries):
        load(Event, entry.event)
    return counts


def _phase(number: int, state: State) -> StoredPhase:
    return StoredPhase(number, state.turn, state.phase, pack(save_state(state)))


def _playable(components: Components, text: str, old: bool) -> State:
    require_at_most(len(text), limits.LARGEST_STATE, "bytes in a position")
    state = load_old_state(components, text) if old else load_state(text)
    _require(0 <= state.turn <= _LAST_TURN)
    engine.resume(components, state, Ledger(), Dice("")).view()
    return state
