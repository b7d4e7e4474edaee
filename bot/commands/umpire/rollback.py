"""Going back to the start of a phase, with a warning of what cannot be unseen."""

import asyncio
import re
from dataclasses import dataclass, replace

from bot.commands.umpire.corrections import lapse, made, signed
from bot.commands.umpire.neutral import must_agree
from bot.games.delegation import plan_of
from bot.games.match import Match
from bot.lines import Action
from bot.messages import MOST_BUTTONS, MOST_MENU_CHOICES, Bold, Button, Code, Menu, Message, Span, paragraphs
from bot.notify.announcements import narrated
from bot.referee import consent
from bot.referee.call import Call
from bot.referee.consent import Terms
from bot.refusals import Refused
from bot.storage import history
from bot.storage.arrangements import Proposal
from bot.storage.entries import PUBLIC, Entry, in_force, rolls_in, standing
from bot.storage.letters import Letter
from bot.text.phrases import phase_title, roll_numbers
from engine.advanced.events import SiteRevealed
from engine.core.events import PhaseBegan, PhaseEnded, RolledBack, Sealed, Umpired, Unsealed
from engine.core.saving import load_state
from engine.iran.events import MissileFired, SiteChanged
from engine.notation import clean, quoted
from engine.players.plans import save_plan
from engine.umpire import roll_back

_CROSSED = "No rollback goes back past a transfer, or anything else that the other theaters have acted on (SS4 2.6)."
_REVEALING = (SiteChanged.tag, SiteRevealed.tag, MissileFired.tag, Unsealed.tag)
# A button's `confirm` is followed by how many public entries there were, so that it cannot void a later one.
_ASKED = re.compile(
    r"(?:to )?(?:the )?(?:start of )?(?:the )?(?:(?:turn ?|t)?(?P<turn>[0-9]{1,4})\b ?)?(?P<phase>.*?)(?: phase)?"
    r"(?P<confirm> ?\bconfirm(?: (?P<count>[0-9]{1,9}))?)?"
)


@dataclass(frozen=True)
class _Rollback(Terms):
    kind = "rollback"
    after: int
    seen: str


@dataclass(frozen=True, slots=True)
class _Start:
    """A phase begins `after` the public entry that ended the one before. `since` has the public entries from there."""

    after: int
    turn: int
    phase: str
    since: tuple[Entry, ...]

    @property
    def title(self) -> str:
        return f"the start of {phase_title(self.turn, self.phase)}"

    @property
    def words(self) -> str:
        return f"turn {self.turn} {clean(self.phase)}"

    @property
    def rolls(self) -> tuple[int, ...]:
        return tuple(sorted(roll["number"] for roll in rolls_in([entry.event for entry in self.since])))

    def tagged(self, *tags: str) -> list[Entry]:
        return [entry for entry in self.since if entry.tag in tags]

    @property
    def terms(self) -> _Rollback:
        """The terms change with each roll or revelation, so nobody can try their luck before agreeing."""
        seen = f"{max(self.rolls, default=0)} {len(self.tagged(*_REVEALING, Sealed.tag))}"
        return _Rollback(self.after, seen)


async def request(call: Call, typed: str) -> None:
    needs = must_agree(call)
    match = call.started
    starts = await _starts(call)
    asked = _ASKED.fullmatch(clean(typed))
    if asked is None or not (asked["turn"] or asked["phase"]):
        call.add(Letter(_choices(match, starts)))
        return
    start = _find(match, starts, asked["turn"], asked["phase"])
    count = match.details.counts[PUBLIC]
    if start.after < match.details.umpiring.floor:
        raise Refused("illegal", _CROSSED, " An ", Code("umpire"), " correction can still mend the position.")
    warning = await asyncio.to_thread(_warning, match, start)
    if needs:
        if await consent.propose(call, start.terms, f"asks to roll back to {start.title}", needs):
            match.post(*warning)
            call.say(*warning)
    elif not asked["confirm"]:
        button = Action.UMPIRE.button("Yes, roll back", "rollback", start.words, "confirm", count, game=match.code)
        how: list[Span] = ["To go ahead: ", Code(f"umpire rollback {start.words} confirm")]
        call.say(*paragraphs([f"Roll back to {start.title}? It can't be undone."], warning, how), buttons=[button])
    elif asked["count"] and int(asked["count"]) != count:
        again = Action.UMPIRE.button("Show the warning again", "rollback", start.words, game=match.code)
        raise Refused("stale", "The game has moved on since that warning, so I did nothing.", buttons=[again])
    else:
        signed(call)
        match.post(*warning)
        await _go_back(call, start)


@consent.enacts(_Rollback)
async def _agreed(call: Call, proposal: Proposal) -> None:
    terms = _Rollback.of(proposal)
    if terms.after < call.match.details.umpiring.floor:
        lapse(call, proposal, _CROSSED)
    elif start := next((each for each in await _starts(call) if each.terms == terms), None):
        await _go_back(call, start)
    else:
        lapse(call, proposal, "More has been rolled or revealed than its warning told of.")


async def _starts(call: Call) -> list[_Start]:
    public = [entry for entry in in_force(standing(await call.entries())) if entry.public]
    ends = [(0, 0), *((index + 1, e.number) for index, e in enumerate(public) if e.tag == PhaseEnded.tag)]
    starts = []
    for index, after in ends:
        since = tuple(public[index:])
        if began := next((entry for entry in since if entry.tag == PhaseBegan.tag), None):
            starts.append(_Start(after, began.turn, began.event["phase"], since))
    return starts


def _find(match: Match, starts: list[_Start], turn: str | None, phase: str) -> _Start:
    """A turn alone means its first phase, and a phase alone the last of that name."""
    within = [start for start in starts if turn is None or start.turn == int(turn)]
    if not within:
        raise Refused("illegal", f"Turn {turn} has not begun.", buttons=_buttons(match, starts)[:MOST_BUTTONS])
    if not phase:
        return within[0]
    if phase in ("this", "current", "phase"):
        return within[-1]
    if phase in ("last", "previous"):
        return within[-2:][0]
    typed = phase.replace("-", "").replace("&", "and")
    names = [clean(s.phase).replace("-", "") for s in within]
    tests = (
        [start for start, name in zip(within, names, strict=True) if name == typed],
        [start for start, name in zip(within, names, strict=True) if name.startswith(typed)],
        [start for start, name in zip(within, names, strict=True) if typed in name],
    )
    found = next(filter(None, tests), [])
    if not found:
        problem = f"No phase called {quoted(phase)} has begun{f' in turn {turn}' if turn else ''}."
        raise Refused("malformed", problem, buttons=_buttons(match, within))
    if len({start.phase for start in found}) > 1:
        raise Refused("ambiguous", f"Which phase is {quoted(phase)}?", buttons=_buttons(match, found))
    return found[-1]


def _buttons(match: Match, starts: list[_Start]) -> list[Button]:
    """Return a button for each phase, the latest first."""
    labels = ((f"Turn {start.turn}: {start.phase}" if start.turn else start.phase, start) for start in starts[::-1])
    return [Action.UMPIRE.button(label, "rollback", start.words, game=match.code) for label, start in labels]


def _choices(match: Match, starts: list[_Start]) -> Message:
    example = Code(f"umpire rollback {starts[-1].words}")
    text = ("Back to the start of which phase? Choose one, or name any earlier one, like this: ", example)
    return Message(text, menu=Menu("A phase", tuple(_buttons(match, starts)[:MOST_MENU_CHOICES])))


def _warning(match: Match, start: _Start) -> tuple[Span, ...]:
    """Say what a rollback would void, from public entries alone."""
    lines: list[list[Span]] = [[Bold("Warning"), f": everything since {start.title} would be void."]]
    if rolls := start.rolls:
        lines.append([f"Everyone has seen {roll_numbers(rolls)}. No roll is repeated: play goes on with new ones."])
    if revealed := start.tagged(*_REVEALING):
        lines += [["These secrets have been revealed, and can't be unseen:"], narrated(match.components, revealed)]
    else:
        lines.append(["No secret has been revealed since, but each side has seen what the other did."])
    opened = {entry.event["what"] for entry in start.tagged(Unsealed.tag)}
    if sealed := dict.fromkeys(e.event["what"] for e in start.tagged(Sealed.tag) if e.event["what"] not in opened):
        lines.append([f"Sealed since, and void, though still opened at the end: {'; '.join(sealed)}."])
    if start.tagged(Umpired.tag):
        lines.append(["Corrections made since are void too, except that a step which is passed over stays so."])
    return paragraphs(*lines)


async def _go_back(call: Call, start: _Start) -> None:
    match = call.match
    state = match.phases.get(start.after)
    if start.after and state is None:
        async with call.services.database.reading() as db:
            state = load_state(await history.saved_phase(db, match.code, start.after))
    event = RolledBack(start.after, start.turn, start.phase, match.details.turn, start.rolls)

    def go() -> None:
        match.overrule(lambda game: roll_back(game, state, event))
        match.void_phases([entry.number for entry in start.tagged(PhaseEnded.tag)])
        _recall_plans(match)
        made(call, f"Roll back to {start.title}", moved_on=True)

    await asyncio.to_thread(go)


def _recall_plans(match: Match) -> None:
    """Turn submitted plans back into drafts, since they were made for a position that is void."""
    for side, kept in match.details.delegations.items():
        if (plan := plan_of(match, side)).submitted:
            kept.plan = save_plan(replace(plan, submitted=False))
            match.note(side, ["The game was rolled back, so your plan is a draft again."])
