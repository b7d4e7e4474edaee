"""A command line as a value. Every button is made from one, so that none can name a command that does not exist."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto

from bot.messages import Button


@dataclass(frozen=True, slots=True)
class Line:
    """One command is written `[game CODE] [as SIDE] [at N] WORD REST`. `word` is cleaned; `rest` is as it was typed."""

    word: str
    rest: str
    game: str = ""
    side: str = ""
    serial: int | None = None

    def __str__(self) -> str:
        prefixes = {"game": self.game, "as": self.side, "at": self.serial}
        return "".join(f"{name} {value} " for name, value in prefixes.items() if value not in ("", None)) + self.text

    @property
    def text(self) -> str:
        return f"{self.word} {self.rest}".strip()

    def then(self, *words: str | int) -> "Line":
        return replace(self, rest=" ".join(str(word) for word in (self.rest, *words) if word != ""))

    def button(self, label: str, *words: str | int) -> Button:
        return Button(label, str(self.then(*words)))


class Action(StrEnum):
    """These are the commands that buttons give. Each is checked against the register when the commands are loaded."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[str]) -> str:
        return name.lower().replace("_", " ")

    AGREE = auto()
    ANYWAY = auto()
    CAMPAIGN = auto()
    CAMPAIGN_APPROVE = auto()
    CAMPAIGN_CHECKLIST = auto()
    CAMPAIGN_CLOSE = auto()
    CAMPAIGN_DECLINE = auto()
    CAMPAIGN_DISMISS = auto()
    CAMPAIGN_HELP = auto()
    CAMPAIGN_JOIN = auto()
    CAMPAIGN_KEEP = auto()
    CAMPAIGN_LEADER = auto()
    CAMPAIGN_LOG = auto()
    CAMPAIGN_MAP = auto()
    CAMPAIGN_NEW = auto()
    CAMPAIGN_POOLS = auto()
    CAMPAIGN_READY = auto()
    CAMPAIGN_REQUESTS = auto()
    CAMPAIGN_ROLL = auto()
    CAMPAIGN_ROSTER = auto()
    CAMPAIGN_SEASON = auto()
    CAMPAIGN_START = auto()
    CAMPAIGN_SUB = auto()
    CAMPAIGN_VICTORY = auto()
    DEADLINE = auto()
    DOCTRINE = auto()
    DRAFT = auto()
    DRAW = auto()
    EXPORT = auto()
    FORGET = auto()
    HELP = auto()
    HINT = auto()
    HOLIDAY = auto()
    JOIN = auto()
    LEAVE = auto()
    LINK_CANCEL = auto()
    LINK_MOVE = auto()
    LOG = auto()
    MANAGE_CLOSE = auto()
    MANAGE_REPLACE = auto()
    MANAGE_STARTERS = auto()
    MAP = auto()
    NEW = auto()
    ODDS = auto()
    OPTION = auto()
    OPTION_ADD = auto()
    OPTION_DROP = auto()
    OPTION_SAVE = auto()
    OPTION_SHOW = auto()
    ORDER = auto()
    PACK_APPLY = auto()
    PACK_DEFAULT = auto()
    PACK_SHOW = auto()
    PLAN = auto()
    RECALL = auto()
    REFUSE = auto()
    REMIND = auto()
    REPLAY = auto()
    RESIGN = auto()
    RULE = auto()
    SCENARIOS = auto()
    SEAT = auto()
    SEATS = auto()
    SEAT_ASK = auto()
    SEAT_ASSIGN = auto()
    SEAT_CHANNEL = auto()
    SEAT_COMPUTER = auto()
    SEAT_DONE = auto()
    SEAT_JOIN = auto()
    SEAT_KEEP = auto()
    SEAT_OFFER = auto()
    SEAT_TAKE = auto()
    START = auto()
    STATUS = auto()
    UMPIRE = auto()
    UNDO = auto()
    UNITS = auto()
    WATCH = auto()

    def line(self, *words: str | int, game: str = "", side: str | None = None, serial: int | None = None) -> Line:
        word, _, rest = self.partition(" ")
        return Line(word, rest, game, side or "", serial).then(*words)

    def button(
        self, label: str, *words: str | int, game: str = "", side: str | None = None, serial: int | None = None
    ) -> Button:
        return self.line(*words, game=game, side=side, serial=serial).button(label)

    def named_button(self, game: str, side: str | None = None) -> Button:
        """Return a button that has the command's own name for its label."""
        return self.button(self.title(), game=game, side=side)
