"""The orders of the series' rules, as players type them."""

from dataclasses import dataclass, replace

from engine.core.orders import Order, Slot

UNITS = Slot("units", "unit", "the units", many=True)
SOME_UNITS = Slot("units", "unit", "the units, if not all", many=True, optional=True)
TO = Slot("to", "place", "where to", ("to", "into", "on", "onto", "at", "in"))
VIA = Slot("via", "place", "hexes to pass through", ("via", "through"), many=True, optional=True)
ESCORT = Slot("escort", "number", "Air Points flying escort", ("escort", "escorts"), optional=True)
SUPPORT_ESCORT = replace(ESCORT, description="fighters flying escort, in the Advanced Game only")
FORM = Slot("form", "word", "light or motorized", ("as",), optional=True)
BY_AMPH = Slot("by", "unit", "the AMPH whose helicopters lift the marines", ("by",), optional=True)
BY_POINTS = Slot("points", "flag", "use Airmobile Points, and not an AMPH's helicopters", ("points",), optional=True)
COAST = Slot("coast", "flag", "pass the Strait by its sea hexes", ("coast", "coasting"), optional=True)
LEAD = Slot("lead", "unit", "the lead unit", ("lead",), optional=True)
AIR = Slot("air", "number", "Air Points in support", ("air",), optional=True)
SUPPORT = Slot("support", "unit", "helicopters and ships in support", ("support",), many=True, optional=True)
CAS = Slot("aircraft", "aircraft", "air units in support, by name", ("cas",), many=True, optional=True)
# The Advanced Game's air units that go along with a mission (SR 23.5, 25.1).
WEASELS = Slot("weasels", "aircraft", "Wild Weasels that go along", ("screen", "screened"), many=True, optional=True)
FIGHTERS = Slot("fighters", "aircraft", "escorts, by name", ("escorted",), many=True, optional=True)
COMPANY = (WEASELS, FIGHTERS)
WITH = Slot("units", "unit", "the units", ("with", "using"), many=True)
AT = Slot("to", "place", "where", ("at", "in", "on", "to", "aboard"))
UNMOVED = "Units that have not moved"


@dataclass(frozen=True, slots=True)
class Place(Order):
    tag = "place"
    summary = "Set up units, or bring in reinforcements"
    example = "place 44QBH at 2209"
    synonyms = ("put", "deploy")
    grammar = (UNITS, AT)
    units: tuple[str, ...]
    to: str


@dataclass(frozen=True, slots=True)
class Auto(Order):
    tag = "auto"
    summary = "Place whatever is left in a sensible default way, and finish"
    example = "auto"
    synonyms = ("default",)


@dataclass(frozen=True, slots=True)
class Move(Order):
    tag = "move"
    summary = "Move ground units by the cheapest legal path"
    example = "move 1/7 2/7 to 2309 via 2409"
    unused = UNMOVED
    synonyms = ("march",)
    grammar = (UNITS, TO, VIA)
    units: tuple[str, ...]
    to: str
    via: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Drop(Order):
    tag = "drop"
    summary = "Paradrop airborne units"
    example = "drop 173 on 2409"
    unused = UNMOVED
    final = True
    synonyms = ("paradrop",)
    grammar = (
        UNITS,
        Slot("to", "place", "the drop zone", ("on", "onto", "to", "into", "at", "in")),
        ESCORT,
        FORM,
        *COMPANY,
    )
    units: tuple[str, ...]
    to: str
    escort: int = 0
    form: str = ""
    weasels: tuple[str, ...] = ()
    fighters: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Fly(Order):
    tag = "fly"
    summary = "Move light infantry by helicopter, or a helicopter to a new base"
    example = "fly 1/101 to 2409"
    unused = UNMOVED
    final = True
    synonyms = ("airmobile", "rebase")
    grammar = (UNITS, TO, ESCORT, FORM, BY_AMPH, BY_POINTS, *COMPANY)
    units: tuple[str, ...]
    to: str
    escort: int = 0
    form: str = ""
    by: str = ""
    points: bool = False
    weasels: tuple[str, ...] = ()
    fighters: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Airlift(Order):
    tag = "airlift"
    summary = "Move infantry by air transport between friendly airfields"
    example = "airlift 1/82 to 2310"
    unused = UNMOVED
    final = True
    grammar = (UNITS, TO, ESCORT, *COMPANY)
    units: tuple[str, ...]
    to: str
    escort: int = 0
    weasels: tuple[str, ...] = ()
    fighters: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Ship(Order):
    tag = "ship"
    summary = "Move units by sea transport to a port or beachhead"
    example = "ship 2/82 to 2608"
    unused = UNMOVED
    final = True
    synonyms = ("sealift",)
    grammar = (
        UNITS,
        TO,
        Slot("by", "word", "port or beachhead", ("by",), optional=True),
        COAST,
        Slot("offshore", "flag", "go through the sea boxes", ("offshore",), optional=True),
    )
    units: tuple[str, ...]
    to: str
    by: str = ""
    coast: bool = False
    offshore: bool = False


@dataclass(frozen=True, slots=True)
class Sail(Order):
    tag = "sail"
    summary = "Move ships to a sea box or sea hex"
    example = "sail AMPH1 SAG1 to gulf-sea"
    unused = UNMOVED
    grammar = (
        Slot("units", "unit", "the ships", many=True),
        TO,
        Slot("escorts", "place", "sea hexes for the other ships", ("escorts", "others"), many=True, optional=True),
        COAST,
    )
    units: tuple[str, ...]
    to: str
    escorts: tuple[str, ...] = ()
    coast: bool = False


@dataclass(frozen=True, slots=True)
class Assault(Order):
    tag = "assault"
    summary = "Send marines against a beach, from an AMPH that began the segment Inshore"
    example = "assault 2608 with 1/7 2/7"
    unused = "Beaches that you could assault"
    synonyms = ("land",)
    grammar = (Slot("target", "place", "the beach"), WITH)
    target: str
    units: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Embark(Order):
    tag = "embark"
    summary = "Put marines or a helicopter aboard an AMPH"
    example = "embark 1/7 on AMPH1"
    synonyms = ("load",)
    grammar = (UNITS, Slot("ship", "unit", "the AMPH", ("on", "onto", "aboard", "in", "to")))
    units: tuple[str, ...]
    ship: str


@dataclass(frozen=True, slots=True)
class Disembark(Order):
    tag = "disembark"
    summary = "Put marines ashore from an AMPH, in port or on a beach that you hold"
    example = "disembark 1/7 to 2608"
    unused = "Marines that could go ashore"
    synonyms = ("unload",)
    grammar = (UNITS, TO)
    units: tuple[str, ...]
    to: str


@dataclass(frozen=True, slots=True)
class Beachhead(Order):
    tag = "beachhead"
    summary = "Place a beachhead after an assault, or on a beach that you control next to an AMPH"
    example = "beachhead at 2608"
    grammar = (Slot("at", "place", "the beach", ("at", "in", "on"), optional=True),)
    at: str = ""


@dataclass(frozen=True, slots=True)
class Abandon(Order):
    tag = "abandon"
    summary = "Take up a beachhead, to place it again two turns later"
    example = "abandon 2608"
    grammar = (Slot("at", "place", "the beachhead's hex"),)
    at: str


@dataclass(frozen=True, slots=True)
class Attack(Order):
    tag = "attack"
    summary = "Attack a hex with units next to it"
    example = "attack 2209 with 173 1/82 lead 173 air 2 support AH-64/82"
    unused = "Hexes that you could attack"
    grammar = (
        Slot("target", "place", "the hex to attack"),
        WITH,
        LEAD,
        AIR,
        SUPPORT,
        SUPPORT_ESCORT,
        Slot("chemical", "flag", "use a chemical marker", ("chemical", "chemicals"), optional=True),
        CAS,
        *COMPANY,
        Slot("later", "flag", "name support once the defender has named its lead unit", ("later",), optional=True),
    )
    target: str
    units: tuple[str, ...]
    lead: str = ""
    air: int = 0
    support: tuple[str, ...] = ()
    escort: int = 0
    chemical: bool = False
    aircraft: tuple[str, ...] = ()
    later: bool = False
    weasels: tuple[str, ...] = ()
    fighters: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Support(Order):
    tag = "support"
    summary = "Name the support for an attack that you declared with 'later'"
    example = "support with AH-64/82 air 2"
    grammar = (
        Slot("support", "unit", "helicopters and ships in support", ("with", "using"), many=True, optional=True),
        AIR,
        SUPPORT_ESCORT,
        CAS,
        *COMPANY,
    )
    air: int = 0
    support: tuple[str, ...] = ()
    escort: int = 0
    aircraft: tuple[str, ...] = ()
    weasels: tuple[str, ...] = ()
    fighters: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Defend(Order):
    tag = "defend"
    summary = "Meet an attack: name a lead unit and commit support"
    example = "defend lead 8Najaf air 2 support AH-1/1"
    grammar = (
        Slot("units", "unit", "who defends an overstacked hex", ("with", "using"), many=True, optional=True),
        LEAD,
        AIR,
        SUPPORT,
        SUPPORT_ESCORT,
        CAS,
        *COMPANY,
    )
    lead: str = ""
    air: int = 0
    support: tuple[str, ...] = ()
    escort: int = 0
    aircraft: tuple[str, ...] = ()
    units: tuple[str, ...] = ()
    weasels: tuple[str, ...] = ()
    fighters: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Lose(Order):
    tag = "lose"
    summary = "Say which units take step losses"
    example = "lose 1/82"
    synonyms = ("reduce",)
    grammar = (UNITS,)
    units: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Retreat(Order):
    tag = "retreat"
    summary = "Retreat after combat: over land, aboard an AMPH, or by helicopter to a runway"
    example = "retreat 44QBH to 2309"
    grammar = (
        SOME_UNITS,
        TO,
        Slot("via", "place", "the hex to pass through", ("via", "through"), optional=True),
        Slot("flying", "flag", "fly to a runway within a walk", ("flying",), optional=True),
        ESCORT,
        BY_AMPH,
        BY_POINTS,
        *COMPANY,
    )
    to: str
    units: tuple[str, ...] = ()
    flying: bool = False
    via: str = ""
    escort: int = 0
    by: str = ""
    points: bool = False
    weasels: tuple[str, ...] = ()
    fighters: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Stand(Order):
    tag = "stand"
    summary = "Try to hold a city, a beachhead or high ground instead of retreating"
    example = "stand"
    synonyms = ("hold",)


@dataclass(frozen=True, slots=True)
class Advance(Order):
    tag = "advance"
    summary = "Advance into the hex that an attack emptied, or into a city beside a landing from the air"
    example = "advance 173"
    grammar = (
        SOME_UNITS,
        Slot("to", "place", "the city or installation, or a hex beyond for vehicles", ("to", "into"), optional=True),
    )
    units: tuple[str, ...] = ()
    to: str = ""


@dataclass(frozen=True, slots=True)
class Restore(Order):
    tag = "restore"
    summary = "Spend Replacement Points to bring reduced units to full strength"
    example = "restore 8Najaf"
    unused = "Units that you could restore"
    synonyms = ("replace",)
    grammar = (UNITS,)
    units: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Rebuild(Order):
    tag = "rebuild"
    summary = "Spend Replacement Points to bring back an eliminated unit"
    example = "rebuild 44QBH at 2507"
    unused = "Units that you could rebuild"
    grammar = (Slot("unit", "unit", "the unit"), AT)
    unit: str
    to: str
