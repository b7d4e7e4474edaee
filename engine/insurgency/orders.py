"""What the insurgency scenarios ask of a side, and the orders that answer it."""

from dataclasses import dataclass

from engine.advanced.decisions import SpecialOperations
from engine.core.errors import listed
from engine.core.orders import Order, Slot
from engine.core.state import Decision
from engine.series.orders import AT

PACKETS = (
    *("82nd", "commandos", "meu", "marines", "mef", "australians", "saudi-brigade", "saudi-sof"),
    *("qatar-armor", "qatar-mech", "qatar-sof", "uae-brigade", "uae-sof", "us-sof", "cw-sof", "fr-sof"),
    *("58th", "iran-sof", "kar", "soa", "ru-airborne", "ru-air"),
)
CADRES = Slot("cadres", "unit", "the cadres", many=True)


@dataclass(frozen=True, slots=True)
class Alteration(Decision):
    """The side changes the canned set-up of so many more units, with `place` or `breakdown`.

    The battalions that are `free` go anywhere.
    """

    tag = "alteration"
    left: int
    free: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Subversion(Decision):
    """The side spends Insurgency Points under the house rules, with `rally`, `infiltrate`, `agitate` or `done`."""

    tag = "operations"


@dataclass(frozen=True, slots=True)
class Manhunt(SpecialOperations):
    """The side sends special forces after cadres. It answers with `recon`, `raid` or `done`."""

    tag = "manhunt"


@dataclass(frozen=True, slots=True)
class Bookkeeping(Decision):
    """The players enter what they have resolved themselves: the `acting` side's operations, or the score."""

    tag = "bookkeeping"
    acting: str = ""


@dataclass(frozen=True, slots=True)
class Packets(Decision):
    """The side may give victory points for reinforcements. It answers with `reinforce` or `done`."""

    tag = "packets"


@dataclass(frozen=True, slots=True)
class Rally(Order):
    tag = "rally"
    summary = "Bring in a new cadre, face down"
    example = "rally dac at omz4"
    synonyms = ("recruit",)
    grammar = (Slot("cadre", "word", "dac or pac"), AT)
    cadre: str
    to: str


@dataclass(frozen=True, slots=True)
class Agitate(Order):
    tag = "agitate"
    summary = "Have a Political Action Cadre stir up its town or city, for victory points"
    example = "agitate PAC1"
    grammar = (Slot("cadre", "unit", "the Political Action Cadre"),)
    cadre: str


@dataclass(frozen=True, slots=True)
class Expose(Order):
    tag = "expose"
    summary = "Turn cadres to their Active side, for all to see"
    example = "expose DAC3"
    grammar = (CADRES,)
    cadres: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Conceal(Order):
    tag = "conceal"
    summary = "Turn cadres face down again"
    example = "conceal DAC3"
    grammar = (CADRES,)
    cadres: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Disband(Order):
    tag = "disband"
    summary = "Take cadres off the map"
    example = "disband DAC3"
    grammar = (CADRES,)
    cadres: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Tally(Order):
    tag = "tally"
    summary = "Record victory points scored, or Insurgency Points earned or spent"
    example = "tally 2 spent"
    grammar = (Slot("points", "number", "how many"), Slot("what", "word", "victory, earned or spent"))
    points: int
    what: str


@dataclass(frozen=True, slots=True)
class BreakDown(Order):
    tag = "breakdown"
    summary = "Break a brigade or division into battalions"
    example = "breakdown 1/101"
    grammar = (Slot("unit", "unit", "the unit"),)
    unit: str


@dataclass(frozen=True, slots=True)
class Regroup(Order):
    tag = "regroup"
    summary = "Put a unit together again from all its battalions, in one hex"
    example = "regroup Bn1"
    synonyms = ("recombine",)
    grammar = (Slot("unit", "unit", "any of its battalions"),)
    unit: str


@dataclass(frozen=True, slots=True)
class Reinforce(Order):
    tag = "reinforce"
    summary = "Take a reinforcement packet, and give its price to the insurgent"
    example = "reinforce 82nd"
    grammar = (Slot("packet", "word", listed(PACKETS, most=len(PACKETS))),)
    packet: str
