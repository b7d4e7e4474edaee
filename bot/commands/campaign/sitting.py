"""One campaign, open for one request. Its changes and those of its game of Iran reach the database together."""

from collections.abc import Iterable, Iterator

import engine
from bot.commands.match import Match
from bot.commands.seats.rights import Rights
from bot.messages import LONGEST_BUTTON_COMMAND, Button, Channel, Message, Request, Span, User
from bot.record.entries import PUBLIC, Entry
from bot.storage import Transaction, games, history, outbox, requests
from bot.storage.campaigns import Member
from bot.storage.games import SavedGame, Seat
from bot.storage.letters import Addressed, Letter
from engine.campaign.iran import mirror
from engine.campaign.iran.liaison import opening_corners
from engine.campaign.opening import leading_theater, overall
from engine.campaign.theaters import IRAN, NATIONS, SIDES
from engine.campaign.war import News, War
from engine.components import Components
from engine.core.dice import Dice
from engine.core.game import Game
from engine.core.state import Ledger, State
from engine.series.state import NON_ALLIED

NEWS = "campaign-news"
# The platforms of seats that no person holds.
_NOBODY = (outbox.NOWHERE,)


class Sitting:
    """`match` is Iran, if the campaign has it."""

    def __init__(
        self, request: Request, saved: SavedGame, components: Components, match: Match | None, now: float
    ) -> None:
        assert saved.details.campaign
        self.saved, self.match, self.code, self.record = saved, match, saved.code, saved.details.campaign
        self.request, self.now = request, now
        self.rights = Rights(saved, SIDES)
        if match:
            match.campaign = saved
        self.war = War(self.record.state, match.components if match else components, Dice(saved.details.present_seed))
        # As the request found it.
        self.opened, self.was_active = self.war.copy().campaign, saved.active
        # Whether the request has a command for the campaign itself.
        self.addressed = False
        self.mail: list[Addressed] = []
        self.entries: list[Entry] = []
        # The news that Iran's game has told in its own channels.
        self.told: list[News] = []
        # Direct messages that were refused, by their place in the outbox.
        self.missed: dict[int, Letter] = {}
        self.iran_channels = list(match.saved.channels) if match else []
        self.record.members = [each for each in self.record.members if each.user.platform not in _NOBODY]
        self._worked = False
        self._unbegun: Game | None = None
        self._before = games.dump(saved) if saved.revision else ""

    @property
    def members(self) -> list[Member]:
        """In each theater, a side's first is its commander (SS4 2.1)."""
        seats = (seat for seat in (self.match.saved.seats if self.match else ()) if seat.user.platform not in _NOBODY)
        return [*(Member(seat.user, seat.name, IRAN, seat.side) for seat in seats), *self.record.members]

    def posts_of(self, user: User) -> list[Member]:
        return [each for each in self.members if each.user == user]

    def team(self, side: str, theater: str = "") -> list[Member]:
        """Each person once."""
        found = (each for each in self.members if each.side == side and theater in ("", each.theater))
        return list({each.user: each for each in found}.values())

    def is_forfeit(self, member: Member) -> bool:
        """Return whether a manager has opened their seat, and their time to keep it has run out."""
        rights = self.match.rights if self.match and member.theater == IRAN else self.rights
        return member.user != self.request.user and rights.is_forfeit(seat_of(member), self.now)

    def commander(self, theater: str, side: str) -> Member | None:
        """With no theater, return the side's first player."""
        found = (each for each in self.members if each.side == side and theater in ("", each.theater))
        return next((each for each in found if not self.is_forfeit(each)), None)

    def holder(self, role: str, side: str = NON_ALLIED) -> Member | None:
        """A nation's leader, or that side's commander in a theater. An empty post falls to the side's first player."""
        if role not in NATIONS:
            return self.commander(role, side) or self.commander("", side)
        side, chosen = NATIONS[role].side, self.record.leaders.get(role)
        named = next((each for each in self.team(side) if chosen and each.user == chosen.user), None)
        return (
            named
            if named and not self.is_forfeit(named)
            else self.holder(leading_theater(self.war.campaign, role), side)
        )

    def channels(self, *theaters: str) -> list[Channel]:
        """With no theater, all of the campaign's."""
        return list(dict.fromkeys(each for theater in theaters or self.war.fronts for each in self._channels(theater)))

    def _channels(self, theater: str) -> Iterator[Channel]:
        if theater == IRAN and self.match:
            yield from self.match.saved.channels
        elif theater in self.record.venues:
            yield self.record.venues[theater]

    def theaters_in(self, channel: Channel | None) -> list[str]:
        return [theater for theater in self.war.fronts if channel in self.channels(theater)]

    def game(self) -> Game:
        """Iran's. Before its set-up, one that holds only what it will be told."""
        assert self.match
        if self.match.saved.state:
            return self.match.game
        details = self.match.details
        state = State(details.scenario, details.options, corners=opening_corners(self.record.prelude))
        if self._unbegun is None or (self._unbegun.components, self._unbegun.state) != (self.match.components, state):
            self._unbegun = engine.resume(self.match.components, state, Ledger(), Dice(""))
        return self._unbegun

    def read_iran(self) -> None:
        if self.match:
            self.war.components = self.match.components
            mirror.read(self.war, self.game().view())

    def button(self, label: str, words: str) -> Button:
        """For a member, wherever they are."""
        return Button(label, f"game {self.code} campaign {words}")

    def post(self, theaters: Iterable[str], *text: Span, buttons: Iterable[Button] = ()) -> None:
        for channel in self.channels(*theaters):
            self.show(channel, Letter(Message(text, _fitting(buttons))))

    def show(self, channel: Channel, letter: Letter) -> None:
        self.mail.append(Addressed(channel, letter))

    def write_to(self, user: User, *text: Span, buttons: Iterable[Button] = ()) -> None:
        self.mail.append(
            Addressed(user, Letter(Message((f"Campaign {self.code}: ", *text), _fitting(buttons))), "news")
        )

    def enter(self, news: News) -> None:
        audience, counts = news.side or PUBLIC, self.saved.details.counts
        counts[audience] = counts.get(audience, 0) + 1
        event = {"tag": NEWS, "text": news.text, "theaters": list(news.theaters)}
        self.entries.append(Entry(audience, counts[audience], self.saved.details.turn, event))

    def note_position(self) -> None:
        """What a list of games shows."""
        campaign, saved = self.war.campaign, self.saved
        self.record.state = campaign
        saved.seats = list({(each.side, each.user): seat_of(each) for each in self.members}.values())
        saved.details.turn = max(front.turn for front in campaign.fronts.values())
        saved.details.waiting = (NON_ALLIED,) * (campaign.stage == "season" and saved.active)
        if saved.active:
            saved.stage = "lobby" if campaign.stage == "lobby" else "over" if campaign.stage == "over" else "playing"
            saved.details.winner = overall(campaign)[0] or None if campaign.stage == "over" else None

    @property
    def changed(self) -> bool:
        return games.dump(self.saved) != self._before

    @property
    def unsaved(self) -> bool:
        return bool(self.mail or self.missed) or self.changed

    async def save(self, db: Transaction, now: float) -> None:
        self._worked = bool(self.mail) or self.changed
        if self.changed:
            await games.save(db, self.saved, now)
            await history.add_entries(db, self.code, self.entries)
        await outbox.add(db, self.code, self.mail, now)
        for id in self.missed:
            await outbox.remove(db, id)

    async def note_request(self, db: Transaction, now: float) -> None:
        """Last of all, since Iran's game may have done so."""
        if self._worked and not await requests.was_applied(db, self.request):
            await requests.add(db, self.request, now)


def seat_of(member: Member) -> Seat:
    return Seat(member.side, member.user, member.name)


def _fitting(buttons: Iterable[Button]) -> tuple[Button, ...]:
    return tuple(button for button in buttons if len(button.command) <= LONGEST_BUTTON_COMMAND)
