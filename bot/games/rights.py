"""Who may hold, see or speak for a side. Every command that changes a seat asks here, and nothing here changes one."""

import hmac
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from bot.games.holidays import Period, expiry, periods
from bot.messages import Channel, Code, Readership, Request, User
from bot.refusals import Refused
from bot.storage import Transaction, servers
from bot.storage.arrangements import Need, Vacancy
from bot.storage.games import SavedGame, Seat
from bot.text import side_title
from bot.text.times import DAY, duration_words

LARGEST_TEAM = 8
# How long a player has to keep a seat that a manager has opened.
TIME_TO_KEEP = 3 * DAY
# A side that has kept the game waiting for this long is taken to have gone.
SILENCE = 7 * DAY


def manages(request: Request, channel: Channel) -> bool:
    if not request.manager or request.channel is None:
        return False
    if request.channel_only:
        return request.channel == channel
    return servers.whole_server(request.channel) == servers.whole_server(channel)


def presides(request: Request, game: SavedGame) -> bool:
    """Anyone can manage a channel of their own, so a manager's word counts only in a channel of the game."""
    return any(manages(request, channel) for channel in game.channels)


async def require_starter(db: Transaction, request: Request, channel: Channel) -> None:
    for scope in (servers.whole_server(channel), channel):
        chosen = await servers.starters(db, scope)
        if chosen is not None and request.user.id not in chosen and not manages(request, scope):
            where = "in this channel" if scope.id else "on this server"
            raise Refused("forbidden", f"Only managers and those whom they have chosen can start a game {where}.")


def home(game: SavedGame) -> Channel:
    """Return the channel that the game was opened in. A player can choose any later one, and so its managers."""
    return (game.details.seating.venues or game.channels)[0]


def keyed_hash(game: SavedGame, user: User) -> str:
    """Return what recognises a user in this game alone, once their id has been deleted. Its key is never published."""
    return hmac.new(game.details.hint_seed.encode(), repr(user).encode(), "sha256").hexdigest()


def speakers(game: SavedGame, need: Need, proposer: User) -> list[Seat]:
    """Return those who can give that word. The computer and a vacant seat give none, nor does the proposer."""
    return [seat for seat in game.people_of(need.side) if seat.user != proposer and need.user in (None, seat.user)]


@dataclass(frozen=True, slots=True)
class Rights:
    """These are the rights in one game or campaign. A theater shares each side's secrets with its `campaign`."""

    game: SavedGame
    sides: Sequence[str]
    campaign: SavedGame | None = None
    # While the bot was away, nobody could play or keep a seat.
    outages: Sequence[Period] = ()

    # Seeing a side's secrets.

    def has_seen(self, side: str, user: User) -> bool:
        return any(keyed_hash(game, user) in insiders(game, side) for game in self._games)

    def sides_seen(self, user: User) -> list[str]:
        return [side for side in self.sides if self.has_seen(side, user)]

    def is_neutral(self, user: User) -> bool:
        return not self.sides_seen(user)

    def opponents(self, side: str) -> list[Seat]:
        """Return the seats of everyone who plays another side and not this one."""
        seats = [seat for game in self._games for seat in game.seats if seat.person]
        team = {seat.user for seat in seats if seat.side == side}
        return [seat for seat in seats if seat.user not in team]

    def danger(self, side: str, channel: Channel, readership: Readership) -> str:
        """Return a clause that says why the side's secrets must not go to that channel, or nothing if they may."""
        if any(channel in (*game.channels, *game.details.seating.venues) for game in self._games):
            return "it is, or has been, a channel of the game itself"
        if readership.everyone:
            return "it is open to everyone"
        if opponent := next((seat for seat in self.opponents(side) if seat.user in readership.readers), None):
            return f"{opponent.name}, who plays {side_title(opponent.side)}, can read it"
        return ""

    # Holding a seat. Each returns whose word it takes, or refuses what nobody could allow.

    def needs_to_join(self, user: User, side: str) -> list[Need]:
        if side in self.game.sides_of(user):
            raise Refused("illegal", f"You have {side_title(side)} already.")
        if len(self.game.seats_of(side)) >= LARGEST_TEAM:
            raise Refused("limit", f"A side has at most {LARGEST_TEAM} players.")
        # Those who face the computer alone have a say in facing a person instead.
        unmanned = side in self.game.computer_sides and not self.game.people_of(side)
        facing = [Need(other) for other in self.sides if other != side and unmanned]
        crossing = self._needs_to_cross(user, side)
        if not self.game.people_of(side):
            self._require_no_teammates_elsewhere(side, user)
        return [Need(side), *crossing, *facing]

    def needs_to_take(self, user: User, seat: Seat, now: float) -> list[Need]:
        crossing = self._needs_to_cross(user, seat.side)
        if self.is_forfeit(seat, now, user):
            return [*self._needs_of_those_left(seat, user, now), *crossing]
        if any(each.opened is None and each.heir in (None, user) for each in self.vacancies(seat)):
            return crossing
        return [Need(seat.side, seat.user), *(need for need in crossing if need.side != seat.side)]

    def needs_for_computer(self, user: User, side: str, now: float) -> list[Need]:
        """The computer's orders can't be undone, so an offer of the seat to a person is not an offer to it."""
        if self._staying(side, now):
            return [Need(side)]
        self._require_no_teammates_elsewhere(side, user)
        return []

    def needs_of_others(self, user: User, now: float) -> list[Need]:
        """Return whose word a change to the whole game takes: that of each other side that somebody still plays."""
        others = [side for side in self.sides if side not in self.game.sides_of(user)]
        for side in (side for side in others if not self._staying(side, now)):
            self._require_no_teammates_elsewhere(side, user)
        return [Need(side) for side in others if not (self.game.people_of(side) and self.is_unmanned(side, now))]

    def is_unmanned(self, side: str, now: float) -> bool:
        """Return whether the computer plays the side with nobody left to take it back."""
        return side in self.game.computer_sides and not self._staying(side, now)

    def require_loyal(self, side: str, user: User, present: Collection[Seat]) -> None:
        """In a campaign, only someone who has it to themself may be on both sides. `present` has its players now."""
        known = {*self.sides_seen(user), *(each.side for each in present if each.user == user)} - {side}
        alone = all(each.user == user for each in present) and self._is_only_theirs(side, user)
        if known and not alone and side not in (self.campaign or self.game).sides_of(user):
            other = side_title(min(known))
            raise Refused(
                "forbidden", f"Someone who has been on the {other} side, and knows its secrets, can't change sides."
            )

    # Losing a seat.

    def vacancies(self, seat: Seat) -> list[Vacancy]:
        return [
            each for each in self.game.details.seating.vacancies if (each.side, each.user) == (seat.side, seat.user)
        ]

    def kept_until(self, seat: Seat, vacancy: Vacancy) -> float:
        """Return when the holder's time to keep a seat that a manager has opened runs out."""
        assert vacancy.opened is not None
        notice = expiry(vacancy.opened, TIME_TO_KEEP, [*periods(self.game.details.pace, seat.user), *self.outages])
        return min(notice, self._gone_at(seat.side))

    def is_forfeit(self, seat: Seat, now: float, taker: User | None = None) -> bool:
        """Return whether the seat can go without its holder's word, to that taker if one is named."""
        opened = (each for each in self.vacancies(seat) if each.opened is not None)
        offered = (each for each in opened if taker is None or each.heir in (None, taker))
        return seat.vacant or any(self.kept_until(seat, each) <= now for each in offered)

    def require_standing(self, request: Request, first: Channel, against: Iterable[str], now: float) -> None:
        """Refuse a manager with a stake, or a loser could close the game or link it to a friend who would."""
        user = request.user
        staked = not self.is_neutral(user)
        alone = all(seat.user == user for game in self._games for seat in game.seats if not seat.vacant)
        if not self._under_way or alone or (manages(request, first) and not staked):
            return
        if not any(self._gone_at(side) <= now for side in against if side not in self.game.sides_of(user)):
            why = "you have played in this game" if staked else "this game was opened elsewhere"
            raise Refused(
                "forbidden",
                f"Since {why}, you can do that only when another side has kept it waiting for"
                f" {duration_words(SILENCE)}. A manager of its first channel who has not played in it can do it at any"
                " time.",
            )

    @property
    def _games(self) -> list[SavedGame]:
        return [self.game, self.campaign] if self.campaign else [self.game]

    @property
    def _under_way(self) -> bool:
        """A campaign's game of Iran stays in its lobby for a while after the campaign has begun."""
        return any(game.stage != "lobby" for game in self._games)

    def _staying(self, side: str, now: float) -> list[Seat]:
        return [seat for seat in self.game.people_of(side) if not self.is_forfeit(seat, now)]

    def _gone_at(self, side: str) -> float:
        """Orders that leave the game waiting count for nothing, since they can be given and taken back at will."""
        pace = (self.campaign if self.campaign and not self.game.state else self.game).details.pace
        return (
            expiry(pace.waits[side].since, SILENCE, [*periods(pace), *self.outages])
            if side in pace.waits
            else float("inf")
        )

    def _is_only_theirs(self, side: str, user: User) -> bool:
        return all(insiders(game, side) <= {keyed_hash(game, user)} for game in self._games)

    def _needs_to_cross(self, user: User, side: str) -> list[Need]:
        """Someone who knows one side's secrets sees another's only on the word of both."""
        known = [other for other in self.sides_seen(user) if other != side]
        if not known:
            return []
        title = side_title(side)
        if self.campaign:
            self.require_loyal(side, user, self.campaign.seats)
        theirs = self.has_seen(side, user) and self._is_only_theirs(side, user)
        if self.game.stage != "lobby" and not self.game.people_of(side) and not theirs:
            raise Refused("forbidden", f"You have played against {title}, so its secrets are kept from you.")
        for other in known:
            unheard = any(seat.vacant for seat in self.game.seats_of(other)) and not self.game.people_of(other)
            if unheard and speakers(self.game, Need(side), user):
                raise Refused(
                    "forbidden",
                    f"You have seen the {side_title(other)} secrets, and nobody plays that side who could let you take"
                    f" them to {title}.",
                )
        return [Need(side), *map(Need, known)]

    def _needs_of_those_left(self, seat: Seat, user: User, now: float) -> list[Need]:
        """Nobody on the side has invited the newcomer, so one of those who still play it has to."""
        side = seat.side
        if any(side in game.sides_of(user) for game in self._games):
            return []
        if self._staying(side, now):
            return [Need(side)]
        self._require_no_teammates_elsewhere(side, user)
        return []

    def _require_no_teammates_elsewhere(self, side: str, user: User) -> None:
        """A side that has nobody left in Iran is still spoken for by its players in the other theaters."""
        here = {each.user for each in self.game.seats_of(side)}
        elsewhere = {each.user for each in self.campaign.people_of(side)} - here if self.campaign else set()
        if self._under_way and elsewhere and user not in elsewhere:
            raise Refused(
                "forbidden",
                f"Nobody plays {side_title(side)} in Iran, so its players in the other theaters have to fill that seat"
                " first. ",
                Code(f"campaign join iran {side}"),
                " asks them for it.",
            )


def insiders(game: SavedGame, side: str) -> set[str]:
    """Return the keyed hash of everyone who has seen the side's secrets."""
    seating = game.details.seating
    users = (*seating.seen.get(side, ()), *(seat.user for seat in game.people_of(side)))
    return {*seating.forgotten.get(side, ()), *(keyed_hash(game, user) for user in users)}
