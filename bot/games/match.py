"""One game or campaign, open for one request. Changes gather here, and reach the database together or not at all."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from random import Random

import engine
from bot.games.holidays import Period
from bot.games.reseat import reseat
from bot.games.rights import Rights
from bot.messages import Button, Channel, Message, Span, User, fitting
from bot.refusals import Refused
from bot.storage import Transaction, drafts, games, history, outbox
from bot.storage.arrangements import LOBBY_PROPOSALS
from bot.storage.drafts import StoredDraft
from bot.storage.entries import ORDER_GIVEN, PUBLIC, TAKEN_BACK, Entry, Json, audience_of, extend_hash, in_force
from bot.storage.games import SavedGame
from bot.storage.history import UndoStep
from bot.storage.letters import Addressed, Letter, Scene
from bot.text.variants import choice_name
from engine.campaign.theaters import SIDES
from engine.components import Components
from engine.components.scenario import Scenario
from engine.core.dice import Dice
from engine.core.errors import Refusal, listed
from engine.core.events import Delegated, PhaseEnded
from engine.core.game import Game, Report
from engine.core.orders import Order
from engine.core.saving import load_ledger, load_state, save_ledger, save_state
from engine.core.state import Corner, Ledger, State
from engine.core.tagged import dump
from engine.notation import parse, write
from engine.series import undo
from engine.variants.oil.bidding import Deal

_DEEPEST_UNDO = 200


class Match:
    def __init__(self, saved: SavedGame, components: Components, steps: Iterable[UndoStep] = ()) -> None:
        self.saved = saved
        self.components = components
        self.code = saved.code
        self.details = saved.details
        self.undo = list(steps)
        self._saved_undo = tuple(self.undo)
        self.changed = False
        # The campaign that it is a theater of, once that is open too.
        self.campaign: SavedGame | None = None
        # Whether doctrine is held back for that campaign's transfers, and the turn in which they have been seen to.
        self.held = False
        self.released = 0
        self.outages: Sequence[Period] = ()
        # The sides' own channels as the request found them, each with those who were reading their secrets there.
        self.former_channels = {
            channel: [seat.user for seat in saved.people_of(side)]
            for side, channel in saved.details.seating.team_channels.items()
        }
        # In the order in which they came about. A letter is for the game's channels.
        self.news: list[Entry | Letter] = []
        # By the number of a new public entry: the running hash after it, and the state if it ended a phase.
        self.hashes: dict[int, str] = {}
        self.phases: dict[int, State] = {}
        # The sides that have been given a decision by anything but an order of their own.
        self.asked: set[str] = set()
        self.drafts: list[StoredDraft] = []
        # For one person or one channel, whatever the rest are told.
        self.mail: list[Addressed] = []
        # The saved entries that some side has still to be told of.
        self.unread: list[Entry] = []
        self._voided: list[int] = []

    @cached_property
    def game(self) -> Game:
        """It exists only once the game has started."""
        return self._resume(load_state(self.saved.state), load_ledger(self.saved.ledger))

    @property
    def is_campaign(self) -> bool:
        """A campaign has seats, proposals, posts and a log like a game's, but no scenario or position."""
        return self.details.campaign is not None

    @property
    def title(self) -> str:
        return f"{'campaign' if self.is_campaign else 'game'} {self.code}"

    @property
    def scenario(self) -> Scenario:
        return self.components.scenarios[self.details.scenario]

    @property
    def sides(self) -> tuple[str, ...]:
        return SIDES if self.is_campaign else self.scenario.sides

    @property
    def rights(self) -> Rights:
        return Rights(self.saved, self.sides, self.campaign, self.outages)

    @property
    def entries(self) -> list[Entry]:
        """Return the entries that this request has added."""
        return [item for item in self.news if isinstance(item, Entry)]

    @property
    def unsaved(self) -> bool:
        return bool(self.changed or self.news or self.mail or self.drafts)

    def serial(self, side: str) -> int:
        return self.game.ledger.serials.get(side, 0) if self.saved.state else 0

    def hint_source(self, side: str) -> Random:
        """Return randomness that is unrelated to the dice, and the same until something public happens."""
        return Random(f"{self.details.hint_seed} {side} {self.details.counts.get(PUBLIC, 0)}")

    def scene(self, side: str | None, events: Iterable[Entry] = (), where: str | None = None) -> Scene:
        shown = tuple(entry.event for entry in in_force(list(events)) if entry.seen_by(side))
        return Scene(self.saved.bundle, self.saved.state, side, shown, where)

    def post(self, *text: Span, buttons: Iterable[Button] = ()) -> None:
        self.news.append(Letter(Message(text, fitting(buttons))))

    def write_to(self, to: Channel | User, *text: Span, buttons: Iterable[Button] = ()) -> None:
        self.mail.append(Addressed(to, Letter(Message(text, tuple(buttons))), "news"))

    def set_phrase(self, side: str, phrase: str) -> None:
        self.details.phrases = [*(each for each in self.details.phrases if each[0] != side), (side, phrase)]

    def withdraw_proposals(self, *kinds: str) -> None:
        """Close the proposals of those kinds, which were made for a game that has since changed."""
        proposals = self.details.proposals
        for each in (each for each in proposals.open if each.kind in kinds and not each.private):
            self.post(f"Lapsed, since the game has changed: {each.by.name} {each.what}.")
        proposals.open = [each for each in proposals.open if each.kind not in kinds]

    def start(self, corners: tuple[Corner, ...] = ()) -> None:
        options, excused = self.details.options, self.details.umpiring.excused
        self.game, report = engine.new_game(self.components, self.scenario.id, options, self._dice(), excused, corners)
        self.asked.update(self.game.waiting)
        self.withdraw_proposals(*LOBBY_PROPOSALS)
        self._record(report)

    def play(self, side: str, order: Order, by: str = "", notes: Iterable[str] = ()) -> Report:
        """Give the order, or raise a refusal and change nothing. `by` is a plan or doctrine, and `notes` its report."""
        state = self.saved.state
        turn = self.game.turn
        decisions = self.game.decisions
        given = write(order)
        deal = self.details.seating.deal
        report = self.game.play(side, order)
        made = [self.enter(side, turn, {"tag": ORDER_GIVEN, "side": side, "order": given})]
        self.note(side, notes)
        made += self._record(report)
        step = partial(UndoStep.of, side, given, made, state)
        if undo.went_unseen(self.game, report, decisions):
            self.undo = _within_depth([*self.undo, step()])
        else:
            revocable = not by and undo.is_revocable(self.game, side, order, report, decisions)
            standing = undo.answered([each.side for each in self.undo], decisions)
            self.undo = _within_depth([*self.undo[standing:], step()]) if revocable else []
            for kept in self.details.delegations.values():
                kept.unplayed = ""
        self.asked.update(decision.side for decision in self.game.decisions if decision not in decisions)
        # A deal puts another player on the side that has just acted.
        if self.details.seating.deal == deal:
            self.asked.discard(side)
        return report

    def note(self, side: str, notes: Iterable[str]) -> None:
        for note in notes:
            self.enter(side, self.details.turn, dump(Delegated(side, note)))
            self.changed = True

    def adopt(self, components: Components) -> None:
        """Go on under other data. Earlier buttons go stale, and earlier orders stand."""
        self.components = components
        self.saved.bundle = components.digest
        self.changed = True
        if self.saved.state:
            ledger = self.game.ledger
            serials = {side: serial + 1 for side, serial in ledger.serials.items()}
            self.game = self._resume(self.game.state, Ledger(ledger.draws, serials))
            self.undo = []
            self._record(self.game.act())
            self.asked.update(self.game.waiting)

    def end(self, winner: str | None, reason: str) -> None:
        """End the game for a reason that no rule gives."""
        game = self.game
        self.undo = []
        self._record(game.act(lambda: game.end(winner, reason, "")))

    def overrule(self, ruling: Callable[[Game], Report]) -> bool:
        """Make an umpire's change, which no undo crosses, and return whether it made earlier buttons stale."""
        serials = self.game.ledger.serials
        self._record(ruling(self.game))
        self.undo = []
        for kept in self.details.delegations.values():
            kept.unplayed = ""
        if stale := self.game.ledger.serials != serials:
            self.asked.update(self.game.waiting)
        return stale

    def void_phases(self, numbers: Iterable[int]) -> None:
        """Drop the saved phases that these public entries ended."""
        self._voided += numbers
        self.phases = {number: state for number, state in self.phases.items() if number not in self._voided}

    def can_take_back(self, side: str) -> bool:
        return any(step.side == side for step in self.undo)

    def take_back(self, side: str) -> UndoStep:
        """Undo the side's last order. What others have ordered since is replayed, and their numbers stay.

        A secret order that can no longer be given is dropped, since a refusal would tell that there was one.
        """
        index = max(index for index, step in enumerate(self.undo) if step.side == side)
        step = self.undo[index]
        ledger = self.game.ledger
        replayed = []
        game = self._resume(step.state, ledger)
        dropped = []
        for later in self.undo[index + 1 :]:
            again = later.after(game.state)
            report = _repeat(game, later)
            if report is None and PUBLIC not in later.entries:
                dropped.append(later)
            elif report and report.reversible:
                replayed.append(again)
            else:
                raise Refused("illegal", "Another side has acted on that order, so it stands.")
        self.game = self._resume(game.state, Ledger(ledger.draws, {**ledger.serials, side: self.serial(side) + 1}))
        self.undo[index:] = replayed
        for audience, numbers in (each for void in (step, *dropped) for each in void.entries.items()):
            self.enter(audience, self.game.turn, {"tag": TAKEN_BACK, "side": side, "numbers": numbers})
        for void in dropped:
            self.note(void.side, [f"Your “{void.given}” is void, because the order before it was taken back."])
        self.void_phases(step.entries.get(PUBLIC, ()))
        self._note_position()
        return step

    async def save(self, db: Transaction, mail: Iterable[Addressed], now: float) -> None:
        if self.changed:
            await games.save(db, self.saved, now)
            await history.add_entries(db, self.code, self.entries)
            await history.drop_phases(db, self.code, self._voided)
            await history.add_phases(db, self.code, self.phases)
            await history.save_undo_stack(db, self.code, self._saved_undo, self.undo)
        await drafts.add(db, self.code, self.drafts)
        if self.entries and self.saved.state:
            await drafts.drop_passed(db, self.code, self.game.ledger.serials)
        await outbox.add(db, self.code, [*self.mail, *mail], now)

    def _dice(self) -> Dice:
        return Dice(self.details.present_seed, tuple(phrase for _, phrase in self.details.phrases))

    def _resume(self, state: State, ledger: Ledger) -> Game:
        return engine.resume(self.components, state, ledger, self._dice())

    def _record(self, report: Report) -> list[Entry]:
        checkpoints = iter(report.checkpoints)
        made = []
        for notice in report.notices:
            made.append(self.enter(audience_of(notice.audience), notice.turn, dump(notice.event)))
            if isinstance(notice.event, PhaseEnded):
                self.phases[made[-1].number] = next(checkpoints)
        self._note_position()
        return made

    def enter(self, audience: str, turn: int, event: Json) -> Entry:
        number = self.details.counts[audience] = self.details.counts.get(audience, 0) + 1
        entry = Entry(audience, number, turn, event)
        if entry.public:
            self.hashes[number] = self.details.running_hash = extend_hash(self.details.running_hash, entry)
        self.news.append(entry)
        return entry

    def _note_position(self) -> None:
        game = self.game
        self.saved.state = save_state(game.state)
        self.saved.ledger = save_ledger(game.ledger)
        self.saved.stage = "over" if game.outcome else "playing"
        self.details.turn = game.turn
        self.details.waiting = game.waiting
        self.details.winner = game.outcome.winner if game.outcome else None
        if reseat(self.saved, game.get(Deal).sides):
            seats = (
                f"{seat.name} {'plays' if game.get(Deal).sides else 'is back in the seat of'} {choice_name(seat.side)}"
                for seat in self.saved.seats
            )
            self.post(f"{listed(seats, 'and', len(self.saved.seats))}.")
            self.withdraw_proposals(*(each.kind for each in self.details.proposals.open))
        self.changed = True


def _repeat(game: Game, step: UndoStep) -> Report | None:
    """Give the step's order again, or return None if it is no longer legal."""
    try:
        return game.play(step.side, parse(game.view(step.side), step.given))
    except Refusal:
        return None


def _within_depth(steps: list[UndoStep]) -> list[UndoStep]:
    """A side's orders push out only its own, so their number tells another side nothing."""
    own = [step for step in steps if step.side == steps[-1].side]
    return steps[1:] if len(own) > _DEEPEST_UNDO and steps[0] is own[0] else steps
