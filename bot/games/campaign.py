"""One campaign, open for one request. Its changes and those of its game of Iran reach the database together."""

from collections.abc import Callable, Iterable, Iterator

import engine
from bot.games.match import Match
from bot.messages import Button, Channel, Message, Request, Span, User, fitting
from bot.storage import games
from bot.storage.campaigns import Member
from bot.storage.games import Seat
from bot.storage.letters import Addressed, Letter
from engine.campaign.iran import mirror
from engine.campaign.iran.liaison import opening_corners
from engine.campaign.opening import leading_theater, overall
from engine.campaign.theaters import IRAN, NATIONS
from engine.campaign.war import News, War
from engine.core.dice import Dice
from engine.core.game import Game
from engine.core.state import Ledger, State
from engine.series.state import NON_ALLIED

NEWS = "campaign-news"


class OpenCampaign:
    """It adds the war and its theaters to the campaign's own `match`. `iran` is that theater's game, if it has one."""

    def __init__(self, match: Match, iran: Match | None, request: Request, now: float) -> None:
        assert match.details.campaign
        self.match = match
        self.iran = iran
        self.request = request
        self.now = now
        self.saved = match.saved
        self.code = match.code
        self.record = match.details.campaign
        if iran:
            iran.campaign = match.saved
        self.war = War(self.record.state, (iran or match).components, Dice(match.details.present_seed))
        # These are as the request found them.
        self.opened = self.war.copy().campaign
        self.was_active = match.saved.active
        self.iran_channels = list(iran.saved.channels) if iran else []
        # Whether the request has a command for the campaign itself.
        self.addressed = False
        # The news that Iran's game has told in its own channels.
        self.told: list[News] = []
        self.record.members = [each for each in self.record.members if seat_of(each).person]
        self._unbegun: Game | None = None
        self._before = games.dump(match.saved) if match.saved.revision else ""

    @property
    def members(self) -> list[Member]:
        """In each theater, a side's first is its commander (SS4 2.1)."""
        seats = (seat for seat in (self.iran.saved.seats if self.iran else ()) if seat.person)
        return [*(Member(seat.user, seat.name, IRAN, seat.side) for seat in seats), *self.record.members]

    def posts_of(self, user: User) -> list[Member]:
        return [each for each in self.members if each.user == user]

    def team(self, side: str, theater: str = "") -> list[Member]:
        """Return the side's players, each once."""
        found = (each for each in self.members if each.side == side and theater in ("", each.theater))
        return list({each.user: each for each in found}.values())

    def is_forfeit(self, member: Member) -> bool:
        """Return whether a manager has opened their seat, and their time to keep it has run out."""
        rights = self.iran.rights if self.iran and member.theater == IRAN else self.match.rights
        return member.user != self.request.user and rights.is_forfeit(seat_of(member), self.now)

    def commander(self, theater: str, side: str) -> Member | None:
        """With no theater, return the side's first player."""
        found = (each for each in self.members if each.side == side and theater in ("", each.theater))
        return next((each for each in found if not self.is_forfeit(each)), None)

    def holder(self, role: str, side: str = NON_ALLIED) -> Member | None:
        """Return a nation's leader, or the side's commander in a theater. An empty post falls to its first player."""
        if role not in NATIONS:
            return self.commander(role, side) or self.commander("", side)
        side = NATIONS[role].side
        chosen = self.record.leaders.get(role)
        named = next((each for each in self.team(side) if chosen and each.user == chosen.user), None)
        return (
            named
            if named and not self.is_forfeit(named)
            else self.holder(leading_theater(self.war.campaign, role), side)
        )

    def channels(self, *theaters: str) -> list[Channel]:
        """Return the channels of those theaters, or with none all of the campaign's."""
        return list(dict.fromkeys(each for theater in theaters or self.war.fronts for each in self._channels(theater)))

    def _channels(self, theater: str) -> Iterator[Channel]:
        if theater == IRAN and self.iran:
            yield from self.iran.saved.channels
        elif theater in self.record.venues:
            yield self.record.venues[theater]

    def theaters_in(self, channel: Channel | None) -> list[str]:
        return [theater for theater in self.war.fronts if channel in self.channels(theater)]

    def game(self) -> Game:
        """Return Iran's game. Before its set-up, that holds only what it will be told."""
        assert self.iran
        if self.iran.saved.state:
            return self.iran.game
        details = self.iran.details
        state = State(details.scenario, details.options, corners=opening_corners(self.record.prelude))
        if self._unbegun is None or (self._unbegun.components, self._unbegun.state) != (self.iran.components, state):
            self._unbegun = engine.resume(self.iran.components, state, Ledger(), Dice(""))
        return self._unbegun

    def read_iran(self) -> None:
        if self.iran:
            self.war.components = self.iran.components
            mirror.read(self.war, self.game().view())

    def act(self, change: Callable[[War], None]) -> None:
        """Make all of the change, or none of it if it is refused."""
        war = self.war.copy()
        change(war)
        self.war = war

    def post(self, theaters: Iterable[str], *text: Span, buttons: Iterable[Button] = ()) -> None:
        for channel in self.channels(*theaters):
            self.show(channel, Letter(Message(text, fitting(buttons))))

    def show(self, channel: Channel, letter: Letter) -> None:
        self.match.mail.append(Addressed(channel, letter))

    def write_to(self, user: User, *text: Span, buttons: Iterable[Button] = ()) -> None:
        self.match.write_to(user, f"Campaign {self.code}: ", *text, buttons=fitting(buttons))

    def note_seats(self) -> None:
        self.saved.seats = list({(each.side, each.user): seat_of(each) for each in self.members}.values())

    def note_position(self) -> None:
        """Record what a list of games shows."""
        campaign, saved = self.war.campaign, self.saved
        self.record.state = campaign
        self.note_seats()
        saved.details.turn = max(front.turn for front in campaign.fronts.values())
        saved.details.waiting = (NON_ALLIED,) if campaign.stage == "season" and saved.active else ()
        if saved.active:
            saved.stage = "lobby" if campaign.stage == "lobby" else "over" if campaign.stage == "over" else "playing"
            saved.details.winner = overall(campaign)[0] or None if campaign.stage == "over" else None
        self.match.changed |= games.dump(saved) != self._before

    @property
    def unsaved(self) -> bool:
        return self.match.unsaved or games.dump(self.saved) != self._before


def seat_of(member: Member) -> Seat:
    return Seat(member.side, member.user, member.name)
