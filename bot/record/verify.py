"""A finished game's export is checked by the shape of its rolls and seals, with none of the game's rules."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field, StrictInt, ValidationError

from bot.record import limits
from bot.record.export import FORMAT, KIND
from bot.record.limits import BadExport, OversizedExport, require_at_most
from bot.storage.entries import Entry, Json, checksum, extend_hash, rolls_in
from engine.core.dice import PUBLIC, Dice, commitment, seal_digest
from engine.core.errors import listed
from engine.core.tagged import load
from engine.variants.oil.bidding import BidsRanked
from scenarios.text import decode


@dataclass(frozen=True, slots=True)
class Verdict:
    """`hashes` has the running hash at the start of each turn and at the end, as the channel saw them."""

    game: str
    commitment: str
    rolls: int
    seals: int
    hashes: tuple[tuple[str, str], ...]
    faults: tuple[str, ...]


class _Export(BaseModel):
    game: str
    commitment: str
    seed: str
    later_seeds: tuple[str, ...] = ()
    phrases: tuple[str, ...]
    rolls: Annotated[StrictInt, Field(ge=0)]
    running_hash: str
    checksum: str
    events: list[Entry]


class _Roll(BaseModel):
    number: StrictInt
    value: StrictInt
    faces: Annotated[StrictInt, Field(ge=1, le=2**32)]


def read(path: Path) -> Json:
    try:
        with path.open("rb") as file:
            data = file.read(limits.LARGEST_FILE + 1)
    except OSError as error:
        raise BadExport(f"it cannot be read ({error.strerror})") from None
    if len(data) > limits.LARGEST_FILE:
        raise OversizedExport(f"it is larger than {limits.LARGEST_FILE // 2**20} MiB, which no export is")
    return parse(data, limits.LARGEST_FILE)


def parse(data: bytes, largest: int = limits.LARGEST_FOR_REVIEW) -> Json:
    """Read a file of at most `largest` bytes, in whichever encoding an editor has saved it."""
    require_at_most(sum(map(data.count, b",[{")), largest // limits.LEAST_BYTES_A_VALUE, "values")
    try:
        record = json.loads(decode(data) or "")
    except json.JSONDecodeError as error:
        raise BadExport(f"it is not JSON, or has been cut short: see line {error.lineno}") from None
    except (ValueError, RecursionError):
        raise BadExport("it is not JSON, or has been cut short") from None
    if not isinstance(record, dict):
        raise BadExport("it is not a nextwar export")
    return record


def verify(record: Json, published: str | None = None) -> Verdict:
    """`published` is the commitment that the players saw when the game was opened."""
    export = _validated(record)
    try:
        rolls = list(islice(_rolls(export), limits.MOST_ROLLS + 1))
        require_at_most(len(rolls), limits.MOST_ROLLS, "rolls")
        hashes = tuple(_running_hashes(export))
        faults = (
            *_seed_faults(export, published),
            *_roll_faults(export, rolls),
            *_seal_faults(export),
            *_target_faults(export),
            *_note_faults(export),
            *_opening_faults(export),
            *_record_faults(export, record, hashes[-1][1]),
        )
    except (RecursionError, UnicodeError):
        raise BadExport("it holds something that nextwar never writes") from None
    seals = sum(entry.tag == "sealed" for entry in export.events)
    return Verdict(export.game, export.commitment, len(rolls), seals, hashes, faults)


def _validated(record: Json) -> _Export:
    if record.get("kind") != KIND:
        raise BadExport("it is not a nextwar export")
    if not isinstance(record.get("format"), int):
        raise BadExport("its 'format' is not a whole number, so use the file as the bot sent it")
    if record["format"] > FORMAT:
        raise BadExport("a later nextwar wrote it, so upgrade to check it")
    if record.get("over") is False:
        raise BadExport("the game was not over, so its seed is still secret; export it again when it ends")
    try:
        export = _Export.model_validate(record)
    except ValidationError as error:
        first = error.errors()[0]
        raise BadExport(f"'{'.'.join(map(str, first['loc']))}' is damaged: {first['msg'].lower()}") from None
    # The seed and the phrases go into every roll, so without a limit the cost would be their length times the rolls.
    require_at_most(len(export.phrases), limits.MOST_PHRASES, "phrases")
    require_at_most(max(map(len, export.phrases), default=0), limits.LONGEST_PHRASE, "characters in a phrase")
    require_at_most(len(export.later_seeds), limits.MOST_SEEDS, "seeds")
    require_at_most(max(map(len, (export.seed, *export.later_seeds))), limits.LONGEST_SEED, "characters in a seed")
    require_at_most(export.rolls, limits.MOST_ROLLS, "rolls")
    require_at_most(len(export.events), limits.MOST_EVENTS, "events")
    return export


def _seed_faults(export: _Export, published: str | None) -> Iterator[str]:
    if commitment(export.seed) != export.commitment:
        yield "The seed does not match the commitment in the file."
    if published is not None and commitment(export.seed) != published.strip().lower():
        yield "The seed does not match the commitment that you gave."
    announced = [entry.event.get("commitment") for entry in export.events if entry.public and entry.tag == "reseeded"]
    if announced != [commitment(seed) for seed in export.later_seeds]:
        yield "The later seeds do not match the commitments that were announced when the game was restored."


def _rolls(export: _Export) -> Iterator[tuple[Dice, Json]]:
    """Yield each roll with the dice of its time."""
    dice = Dice(export.seed, export.phrases)
    later = iter(export.later_seeds)
    for entry in export.events:
        if entry.public and entry.tag == "reseeded":
            dice = Dice(next(later, dice.seed), export.phrases)
        yield from ((dice, roll) for roll in rolls_in(entry.event))


def _roll_faults(export: _Export, rolls: list[tuple[Dice, Json]]) -> Iterator[str]:
    seen = Counter[int]()
    for dice, found in rolls:
        try:
            roll = _Roll.model_validate(found)
        except ValidationError:
            yield f"Roll #{found['number']} is damaged."
            continue
        seen[roll.number] += 1
        if roll.value != (due := dice.draw(PUBLIC, roll.number, roll.faces)):
            yield f"Roll #{roll.number} is recorded as {roll.value}, but the seed gives {due}."
    for numbers, fault in (
        ((number for number in range(1, export.rolls + 1) if number not in seen), "Rolls are missing"),
        ((number for number, times in seen.items() if times > 1), "Rolls are used more than once"),
        ((number for number in seen if not 1 <= number <= export.rolls), "Rolls were never made"),
    ):
        if named := listed((f"#{number}" for number in numbers), "and"):
            yield f"{fault}: {named}."


def _seal_faults(export: _Export) -> Iterator[str]:
    closed = Counter[tuple[str, str, str]]()
    for entry in export.events:
        side, what, digest, salt, value = (str(entry.event.get(k)) for k in ("side", "what", "digest", "salt", "value"))
        if entry.tag == "sealed":
            closed[side, what, digest] += 1
        elif entry.tag == "unsealed":
            if closed[key := (side, what, seal_digest(salt, value))]:
                closed[key] -= 1
            else:
                yield f"The {side} side's seal on {what} is opened as {value}, which is not what was sealed."
    for side, what, _ in closed.elements():
        yield f"The {side} side sealed {what}, and nothing opens that seal."


def _target_faults(export: _Export) -> Iterator[str]:
    """No published hash covers a side's own note of its target, so it has to agree with the seal."""
    opened = {(str(e.event.get("side")), str(e.event.get("value"))) for e in export.events if e.tag == "unsealed"}
    for entry in export.events:
        if entry.tag == "target-chosen" and (entry.audience, port := str(entry.event.get("port"))) not in opened:
            yield f"The {entry.audience} side's target is recorded as {port}, which is not what was sealed."


def _note_faults(export: _Export) -> Iterator[str]:
    """No published hash covers a side's own notes of its secret orders either. They come before their seal."""
    opened = [entry.event for entry in export.events if entry.tag == "unsealed"]
    values = {seal_digest(str(each.get("salt")), str(each.get("value"))): str(each.get("value")) for each in opened}
    notes = defaultdict[str, list[str]](list)
    for entry in export.events:
        if entry.tag == "choice-noted":
            notes[entry.audience].append(str(entry.event.get("what")))
        elif entry.tag == "sealed":
            side, what, digest = (str(entry.event.get(key)) for key in ("side", "what", "digest"))
            agrees = next((check for name, check in _NOTED_SEALS.items() if what.startswith(name)), None)
            if agrees and digest in values and not agrees(notes.pop(side, []), values[digest]):
                yield f"The {side} side's note of {what} is not what was sealed."


def _levels_agree(notes: list[str], value: str) -> bool:
    return notes[-1:] == [f"Your Intervention Levels: {value}"]


def _fighters_agree(notes: list[str], value: str) -> bool:
    fighters = "no fighters" if value == "none" else listed(value.split(), "and", most=60)
    return notes[-1:] == [f"You commit {fighters}"]


def _markers_agree(notes: list[str], value: str) -> bool:
    """A marker is noted each time that it is added to, and an order that was taken back keeps its note."""
    noted = {note.removeprefix("OCA ").removeprefix("DCA ") for note in notes}
    markers = [] if value == "none" else [marker.partition(": ") for marker in value.split("; ")]
    return all(f"{number} has {listed(fighters.split(), 'and')}" in noted for number, _, fighters in markers)


# By how a seal's name begins, whether the side's notes since its last such seal say what was sealed.
_NOTED_SEALS = {
    "the Intervention Levels": _levels_agree,
    "the fighters for air superiority": _fighters_agree,
    "the fighters in the counter-air markers": _markers_agree,
}


def _opening_faults(export: _Export) -> Iterator[str]:
    """What is played has to be what was sealed."""
    yield from _bid_faults(export)
    yield from _hidden_fighter_faults(export)
    # What each side has opened last, as words and as clauses, and all of those clauses together.
    words: dict[str, set[str]] = {}
    clauses: dict[str, list[str]] = {}
    levels = Counter[str]()
    for event in (entry.event for entry in export.events):
        side = str(event.get("side"))
        tag = event.get("tag")
        if tag == "unsealed":
            value = str(event.get("value"))
            levels.subtract(clauses.get(side, ()))
            words[side] = set(value.split())
            clauses[side] = value.split(", ")
            levels.update(clauses[side])
        elif tag == "aircraft-moved" and event.get("why") == "committed":
            flown = event.get("aircraft")
            if not isinstance(flown, list) or any(str(id) not in words.get(side, ()) for id in flown):
                yield f"The {side} side's fighters for air superiority are not those that were sealed."
        elif tag == "intervention-set" and event.get("why") == "its side's choice":
            level = f"{event.get('nation')} {event.get('level')}".replace("UK", "CW")
            if not levels[level]:
                yield f"An Intervention Level is recorded as {level}, which is not what was sealed."


def _hidden_fighter_faults(export: _Export) -> Iterator[str]:
    """Fighters that are chosen in secret go up one by one, before their seal is opened (SR 29.2.2)."""
    opened = [entry.event for entry in export.events if entry.tag == "unsealed"]
    values = {seal_digest(str(each.get("salt")), str(each.get("value"))): str(each.get("value")) for each in opened}
    sealed: dict[str, list[str]] = {}
    for event in (entry.event for entry in export.events):
        side = str(event.get("side"))
        if event.get("tag") == "sealed" and str(event.get("what")).startswith("the fighters for air superiority"):
            sealed[side] = values.get(str(event.get("digest")), "").split()
        elif event.get("tag") == "aircraft-moved" and event.get("why") == "committed in secret":
            flown = event.get("aircraft")
            if not isinstance(flown, list) or flown != sealed.get(side, [])[: len(flown)]:
                yield f"The {side} side's fighters for air superiority are not those that were sealed."
            else:
                sealed[side] = sealed.get(side, [])[len(flown) :]


def _bid_faults(export: _Export) -> Iterator[str]:
    """A side's bids are the last that it had opened. Any before them were rolled back, or for another prize."""
    opened: dict[str, list[str]] = {}
    for event in (entry.event for entry in export.events):
        if event.get("tag") == "unsealed":
            opened.setdefault(str(event.get("side")), []).append(str(event.get("value")))
        elif event.get("tag") == BidsRanked.tag:
            try:
                ranked = load(BidsRanked, event).bids
            except ValueError:
                yield "The record of some bids is damaged."
                continue
            for side, bids in ranked:
                if bids and opened.get(side, [])[-len(bids) :] != [f"{bid} VP" for bid in bids]:
                    yield f"The {side} side's bids are not those that were sealed."


def _running_hashes(export: _Export) -> Iterator[tuple[str, str]]:
    running = export.commitment
    for entry in export.events:
        if entry.public:
            running = extend_hash(running, entry)
            if entry.tag == "turn-began":
                yield f"turn {entry.turn}", running
    yield "the end", running


def _record_faults(export: _Export, record: Json, running: str) -> Iterator[str]:
    if running != export.running_hash:
        yield "The public events do not give the running hash in the file."
    if checksum(record) != export.checksum:
        yield "The file does not match its checksum."
