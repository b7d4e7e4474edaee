"""What a game's players have arranged among themselves is saved with the game's details."""

from dataclasses import dataclass, field

from bot.messages import Channel, User

# The kinds of proposal that hold only for the lobby as it was when they were made.
LOBBY_PROPOSALS = ("start", "options")


@dataclass(frozen=True, slots=True)
class Person:
    user: User
    name: str


@dataclass(frozen=True, slots=True)
class Need:
    """Any player of the side but the proposer can give its word. With `user`, only that player can."""

    side: str
    user: User | None = None
    # In a campaign, the nation that the user leads or the theater that they command. The need follows the post.
    role: str = ""


@dataclass(slots=True)
class Proposal:
    """`what` follows the proposer's name: "offers a draw". `needs` has those who are still to agree, `agreed` the rest.

    With a `turn`, it lapses when that turn ends. One that is `private` is put only to those whom it needs.
    """

    number: int
    kind: str
    by: Person
    what: str
    terms: dict[str, str]
    needs: list[Need]
    turn: int | None = None
    private: bool = False
    agreed: list[Need] = field(default_factory=list)
    # It also waits for the word of a side that nobody has joined yet.
    patient: bool = False
    # It has every word that it takes, and waits only for the moment at which the rules allow it.
    granted: bool = False


@dataclass(slots=True)
class Proposals:
    """The counts only ever rise, so that an old button answers nothing new. Each side's private ones count apart."""

    open: list[Proposal] = field(default_factory=list)
    counts: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Vacancy:
    """A seat is on offer to anyone or to `heir` alone. Its holder made the offer, unless a manager `opened` it then."""

    side: str
    user: User
    heir: User | None = None
    opened: float | None = None
    manager: User | None = None


@dataclass(frozen=True, slots=True)
class Charge:
    """The units of a formation, division, corps, branch or nation are one teammate's to order."""

    side: str
    user: User
    group: str


@dataclass(frozen=True, slots=True)
class Finished:
    """A player of a split side has ended their part of that segment."""

    side: str
    user: User
    segment: str


@dataclass(frozen=True, slots=True)
class Invitation:
    """`digest` is the SHA-256 of a one-time code that links a channel. A game that is moving is `leaving` that one."""

    digest: str
    expires: float
    leaving: Channel | None = None


@dataclass(slots=True)
class Seating:
    # By side, those who have seen its secrets, whether or not they play it now.
    seen: dict[str, list[User]] = field(default_factory=dict)
    # Likewise, the keyed hashes of those whose data has been deleted. They go when the game ends.
    forgotten: dict[str, list[str]] = field(default_factory=dict)
    vacancies: list[Vacancy] = field(default_factory=list)
    charges: list[Charge] = field(default_factory=list)
    finished: list[Finished] = field(default_factory=list)
    # By side, the channel that its secrets go to. Only that side is told of it.
    team_channels: dict[str, Channel] = field(default_factory=dict)
    spectators: list[Person] = field(default_factory=list)
    # Every channel that the game has been played in, once there has been more than one. It was opened in the first.
    venues: list[Channel] = field(default_factory=list)
    invitation: Invitation | None = None
    codes_issued: int = 0
    # Where the players have bid for sides, the one that each seat of the lobby went on to play.
    deal: dict[str, str] = field(default_factory=dict)
    # By side, how many private entries it had when it last passed to another player in such a deal.
    dealt: dict[str, int] = field(default_factory=dict)
    # By the id of a computer's seat, the last turn for which it stands in.
    last_turns: dict[str, int] = field(default_factory=dict)


@dataclass(slots=True)
class Umpiring:
    neutral: Person | None = None
    # The steps that were excused before the start. From then on the game's state has them.
    excused: tuple[str, ...] = ()
    # No rollback goes back to a phase that began before this public entry: the other theaters have acted on it.
    floor: int = 0


@dataclass(slots=True)
class Wait:
    """The game has waited for a side `since` then. `acted` is the time of that side's last order, if later."""

    since: float
    acted: float
    reminded: list[tuple[User, float]] = field(default_factory=list)
    warned: list[User] = field(default_factory=list)
    # Its deadline is no earlier than this, because its players could not be reached.
    spared_until: float = 0.0


@dataclass(frozen=True, slots=True)
class Holiday:
    """It counts against the allowance of these `sides`, unless the other sides have `agreed` to it."""

    who: Person
    begins: float
    ends: float
    sides: tuple[str, ...] = ()
    agreed: bool = False


@dataclass(slots=True)
class Pace:
    """`allowance` is the deadline in seconds, or 0. `missed` counts the deadlines since a person last gave an order."""

    waits: dict[str, Wait] = field(default_factory=dict)
    allowance: float = 0.0
    agreed: float = 0.0
    missed: int = 0
    holidays: list[Holiday] = field(default_factory=list)
    # By side, a wait that was ended by an order which can still be taken back, and when.
    suspended: dict[str, tuple[Wait, float]] = field(default_factory=dict)
