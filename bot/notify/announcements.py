"""Who is told what after a request. The channel's posts are made from public entries and public views alone."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

import render
from bot import text
from bot.delivery.pictures import view_of
from bot.games.match import Match
from bot.lines import Action
from bot.messages import Button, Code, Message, Span, User, paragraphs, trimmed
from bot.notify.answer import Answer
from bot.notify.briefings import briefing, cannot_wait, details_button, mark_read
from bot.notify.prompts import waiting_for
from bot.storage.entries import Entry, in_force, standing
from bot.storage.letters import Addressed, Letter, Scene
from engine.components import Components
from engine.core.dice import commitment
from engine.core.events import Event
from engine.core.saving import save_state
from engine.core.state import State
from engine.core.tagged import load

log = logging.getLogger(__name__)

# With both sides passing, one request can end a hundred phases.
_MOST_MAPS = 4


def narrated(components: Components, entries: Sequence[Entry], brief: bool = True) -> list[Span]:
    """A fault in wording an event must not cost the order that led to it."""
    try:
        return trimmed(text.narrate(components, [load(Event, entry.event) for entry in entries], brief))
    except Exception:
        log.exception("Could not narrate %s", sorted({entry.tag for entry in entries}))
        return ["\n".join(", ".join(f"{key} {value}" for key, value in entry.event.items()) for entry in entries)]


def announce(match: Match, answer: Answer, gathers: bool, earlier: Sequence[Entry]) -> list[Addressed]:
    """Return the outbox's share of the news, and put the caller's in their answer. `earlier` is the phase so far."""
    caller = answer.request.user
    asked = [side for side in match.saved.people_owe if side in match.asked]
    # Whoever has just acted is reading the answer, so they need no mention and no second copy of their prompt.
    absent = [seat for seat in match.saved.seats if seat.user != caller or not answer.prompt_due]
    pinged = {seat.user for seat in absent if seat.side in asked}
    posts = list(_posts(match, earlier, asked, pinged, gathers))
    mail = [Addressed(channel, post) for channel in match.saved.channels for post in posts]
    if gathered := bool(gathers and answer.prompt_due and posts and _is_only_text(posts[-1])):
        mail = [replace(each, purpose="run") if each.letter is posts[-1] else each for each in mail]
    with_public = gathered or answer.request.channel is None
    if news := _news_for(match, caller, with_public):
        answer.say(*news, buttons=details_button(match.code, match.entries) if with_public else ())
    for user in dict.fromkeys(seat.user for seat in match.saved.seats if seat.user != caller):
        mail += (Addressed(user, Letter(message), "news") for message in _direct_news(match, user, caller))
    for seat in absent:
        if seat.side in asked:
            letter = briefing(match, seat.side, partial(narrated, match.components))
            mail.append(Addressed(seat.user, letter, "briefing"))
    mark_read(match, [*asked, *(match.saved.sides_of(caller) if answer.prompt_due else ())])
    return mail


def _is_only_text(post: Letter) -> bool:
    return post == Letter(Message(post.message.text))


def _news_for(match: Match, user: User, with_public: bool = False) -> list[Span]:
    """Tell the secrets of the user's sides. `with_public` is for someone who is not looking at the channel."""
    sides = match.saved.sides_of(user)
    known = [e for e in standing(match.entries) if (with_public if e.public else any(map(e.seen_by, sides)))]
    return narrated(match.components, known) if known else []


def _direct_news(match: Match, user: User, caller: User) -> Iterator[Message]:
    sides = match.saved.sides_of(user)
    teammate = not set(sides).isdisjoint(match.saved.sides_of(caller))
    if urgent := [entry for side in sides for entry in cannot_wait(match, side, teammate)]:
        yield Message((f"Game {match.code}, for you alone:\n", *narrated(match.components, urgent)))
    if ending := [entry for entry in match.entries if entry.tag == "game-ended"]:
        result = paragraphs([f"Game {match.code} is over."], narrated(match.components, ending))
        yield Message(result, (_export_button(match),))


def _posts(
    match: Match, earlier: Sequence[Entry], asked: list[str], pinged: set[User], gathers: bool
) -> Iterator[Letter]:
    """Where posts of bare text are gathered into one, the button for their details comes with the next that is not."""
    untold = list(earlier) if gathers else []
    scenes = _scenes(match, earlier)
    told: tuple[Span, ...] = ()
    for run in _runs(match, scenes):
        if isinstance(run, Letter):
            yield from [Letter(Message(told)), run] if told else [run]
            told = ()
            continue
        last = run[-1]
        untold += run
        hashes = ([f"Running hash at turn {e.turn}: {match.hashes[e.number]}"] for e in run if e.tag == "turn-began")
        told = paragraphs(told, narrated(match.components, run), *hashes)
        if scene := scenes.get(last.number):
            words = told or (f"The map after {last.event['phase']}.",)
            yield Letter(Message(words, details_button(match.code, untold)), scene)
            told = ()
            untold = []
    if match.entries and match.saved.stage == "over":
        yield _finale(match, told)
        yield Letter(
            Message((f"Game {match.code} from start to finish.",)), replace(match.scene(None), replay=match.code)
        )
    elif asked:
        buttons = (
            Action.ORDER.button("Give orders", game=match.code),
            Action.STATUS.button("Status", game=match.code),
            *details_button(match.code, untold),
        )
        yield Letter(Message(paragraphs(told, waiting_for(match, asked, pinged)), buttons))
    elif told:
        yield Letter(Message(told, () if gathers else details_button(match.code, untold)))


def _runs(match: Match, scenes: dict[int, Scene]) -> Iterator[Letter | list[Entry]]:
    """Yield the public news, cut wherever something else has to be posted."""
    shown = {entry.number for entry in standing(match.entries) if entry.public}
    run: list[Entry] = []
    for item in match.news:
        if isinstance(item, Entry) and item.public and item.number in shown:
            run.append(item)
        if run and (isinstance(item, Letter) or run[-1].number in scenes):
            yield run
            run = []
        if isinstance(item, Letter):
            yield item
    if run:
        yield run


def _scenes(match: Match, earlier: Sequence[Entry]) -> dict[int, Scene]:
    """Return the pictures, by the entry that each follows. Phases that end on the same board share the last one's."""
    public = [entry for entry in in_force(standing([*earlier, *match.entries])) if entry.public]
    scenes = {}
    since = 0
    for _, alike in groupby(match.phases.items(), key=lambda phase: len(match.phases) > 1 and _look(match, phase[1])):
        *_, (number, state) = alike
        events = tuple(entry.event for entry in public if since < entry.number <= number)
        scenes[number] = replace(match.scene(None), state=save_state(state), events=events)
        since = number
    return dict(list(scenes.items())[-_MOST_MAPS:])


def _look(match: Match, state: State) -> str:
    try:
        return render.fingerprint(view_of(match.components, state, None))
    except Exception:
        log.exception("Could not compare two maps of game %s", match.code)
        return ""


def _finale(match: Match, told: Sequence[Span]) -> Letter:
    details = match.details
    proof = [
        f"Seed: {details.seed}",
        *(f"Seed after a restore or a move: {seed}" for seed in details.later_seeds),
        *(f"Phrase from {text.side_title(side)}: {phrase}" for side, phrase in details.phrases),
        f"Commitment: {commitment(details.seed)}",
        f"Running hash at the end: {details.running_hash}",
    ]
    next_steps: list[Span] = [
        Code("export"),
        " gives the whole record, which 'nextwar verify' checks against the commitment posted when the game was"
        " opened. This channel is free for a ",
        Code("new"),
        " game.",
    ]
    buttons = (_export_button(match), Action.SCENARIOS.button("New game"))
    return Letter(Message(paragraphs(told, ["\n".join(proof)], next_steps), buttons))


def _export_button(match: Match) -> Button:
    return Action.EXPORT.button("Export", game=match.code)
