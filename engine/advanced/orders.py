"""The orders of the Advanced Game, as players type them."""

from dataclasses import dataclass

from engine.core.orders import Order, Slot

TARGET = Slot("target", "target", "the target", ("on", "at", "against"))
PLAIN_TARGET = Slot("target", "target", "the target")
AIRCRAFT = Slot("aircraft", "aircraft", "the air units", many=True)
WITH_AIRCRAFT = Slot("aircraft", "aircraft", "the air units", ("with", "using"), many=True)
MARKER = Slot("nation", "word", "us, uk, fr, is, sa, qa, uae, iri, ru, prc or hou", ("by",), optional=True)


def _level(nation: str, name: str, *keywords: str) -> Slot:
    return Slot(nation, "number", f"the level of {name}, 0 to 4", (nation, *keywords), optional=True)


@dataclass(frozen=True, slots=True)
class Intervene(Order):
    tag = "intervene"
    summary = "Choose Intervention Levels"
    example = "intervene cw 2 fr 1"
    grammar = (
        _level("cw", "the Commonwealth", "commonwealth", "uk"),
        _level("fr", "France", "france"),
        _level("ru", "Russia", "russia"),
        _level("prc", "China", "china"),
    )
    cw: int = 0
    fr: int = 0
    ru: int = 0
    prc: int = 0


@dataclass(frozen=True, slots=True)
class Station(Order):
    tag = "station"
    summary = "Move air units to another Basing Box"
    example = "station F-16/1 at uae"
    grammar = (
        AIRCRAFT,
        Slot(
            "base",
            "word",
            "diego-garcia, oman, qatar, saudi-arabia, uae, iran, omz3, omz4, home, amph1, amph2, amph3, amph4 or cv-uk",
            ("at", "to", "in"),
        ),
    )
    aircraft: tuple[str, ...]
    base: str


@dataclass(frozen=True, slots=True)
class Listen(Order):
    tag = "listen"
    summary = "Try electronic detection of HQs and Naval SSM markers"
    example = "listen HQ-MoM 2105-ssm"
    unused = "Targets that you could listen for"
    grammar = (Slot("targets", "target", "the HQs and markers", many=True),)
    targets: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Recon(Order):
    tag = "recon"
    summary = "Send special forces to detect a unit or a Naval SSM"
    example = "recon 2105-ssm"
    synonyms = ("scout",)
    grammar = (PLAIN_TARGET, MARKER)
    target: str
    nation: str = ""


@dataclass(frozen=True, slots=True)
class Mark(Order):
    tag = "mark"
    summary = "Send special forces to target something for this turn's strikes"
    example = "mark 2706-airbase"
    synonyms = ("designate",)
    grammar = (PLAIN_TARGET, MARKER)
    target: str
    nation: str = ""


@dataclass(frozen=True, slots=True)
class Raid(Order):
    tag = "raid"
    summary = "Send special forces on a raid"
    example = "raid iran-sams by is"
    grammar = (PLAIN_TARGET, MARKER)
    target: str
    nation: str = ""


@dataclass(frozen=True, slots=True)
class Pick(Order):
    tag = "pick"
    summary = "Choose the air units that are grounded or lose a step"
    example = "pick F-4/1"
    grammar = (AIRCRAFT,)
    aircraft: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Commit(Order):
    tag = "commit"
    summary = "Send fighters to the Air Superiority Box, in secret"
    example = "commit F-22/1 F-15C/1"
    grammar = (AIRCRAFT,)
    aircraft: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Pair(Order):
    tag = "pair"
    summary = "Match one of your fighters with one of the enemy's"
    example = "pair F-22/1 with MiG-29/1"
    grammar = (
        Slot("own", "aircraft", "your fighter"),
        Slot("enemy", "aircraft", "the enemy's fighter", ("with", "against", "vs", "v")),
    )
    own: str
    enemy: str


@dataclass(frozen=True, slots=True)
class Intercept(Order):
    tag = "intercept"
    summary = "Meet an enemy mission with fighters from the Air Superiority Box"
    example = "intercept with F-14/1"
    synonyms = ("scramble",)
    grammar = (WITH_AIRCRAFT,)
    aircraft: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Airstrike(Order):
    tag = "airstrike"
    summary = "Fly a strike, an interdiction or a mining mission"
    example = "airstrike on 2706-airbase with F-15E/1 F-15E/2 escort F-22/1"
    synonyms = ("bomb", "interdict")
    grammar = (
        TARGET,
        WITH_AIRCRAFT,
        Slot(
            "escorts",
            "aircraft",
            "escorts from the Air Superiority Box",
            ("escort", "escorts", "escorted"),
            many=True,
            optional=True,
        ),
        Slot("approach", "word", "standoff or close", optional=True),
    )
    target: str
    aircraft: tuple[str, ...]
    escorts: tuple[str, ...] = ()
    approach: str = ""


@dataclass(frozen=True, slots=True)
class Bombard(Order):
    tag = "bombard"
    summary = "Strike with a helicopter or an HQ"
    example = "bombard 8Najaf with AH-64/82"
    unused = "Targets for your helicopters and HQs"
    synonyms = ("shell",)
    grammar = (
        PLAIN_TARGET,
        Slot("unit", "unit", "the helicopter or HQ", ("with", "using")),
        Slot("approach", "word", "standoff or close", optional=True),
    )
    target: str
    unit: str
    approach: str = ""


@dataclass(frozen=True, slots=True)
class Engage(Order):
    tag = "engage"
    summary = "Strike a ship or patrol boats with a warship"
    example = "engage gulf-boats with SAG1"
    unused = "Targets that your ships could engage"
    grammar = (PLAIN_TARGET, Slot("ship", "unit", "your ship", ("with", "using")))
    target: str
    ship: str


@dataclass(frozen=True, slots=True)
class Ballistic(Order):
    tag = "ballistic"
    summary = "Fire a ballistic missile"
    example = "ballistic on dhafra-airbase"
    synonyms = ("scud",)
    grammar = (TARGET,)
    target: str


@dataclass(frozen=True, slots=True)
class Cruise(Order):
    tag = "cruise"
    summary = "Fire a cruise missile, from a ship unless you name a bomber"
    example = "cruise on iran-sams with SAG1"
    synonyms = ("tlam",)
    grammar = (
        TARGET,
        Slot("ship", "unit", "the ship that launches it", ("with", "using"), optional=True),
        Slot("bomber", "aircraft", "the bomber that launches it", ("by",), optional=True),
    )
    target: str
    ship: str = ""
    bomber: str = ""


@dataclass(frozen=True, slots=True)
class Nuke(Order):
    tag = "nuke"
    summary = "Make a nuclear attack on a target's hex"
    example = "nuke 2706-airbase confirm"
    grammar = (PLAIN_TARGET, Slot("confirmed", "flag", "your confirmation", ("confirm", "confirmed")))
    target: str
    confirmed: bool


@dataclass(frozen=True, slots=True)
class Continue(Order):
    tag = "continue"
    summary = "Sail on under fire, and take the Strike marker"
    example = "continue"


@dataclass(frozen=True, slots=True)
class Resupply(Order):
    tag = "resupply"
    summary = "Spend a Supply Point on an emergency supply roll for each unit"
    example = "resupply 173"
    unused = "Units that you could resupply"
    grammar = (Slot("units", "unit", "the units", many=True),)
    units: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Build(Order):
    tag = "build"
    summary = "Spend Supply Points on a depot or a Mobile Supply Unit"
    example = "build depot at 2507"
    grammar = (Slot("what", "word", "depot, msu or usmc-msu"), Slot("to", "place", "where", ("at", "in", "on")))
    what: str
    to: str


@dataclass(frozen=True, slots=True)
class Repair(Order):
    tag = "repair"
    summary = "Spend Supply Points on an air defense track, a destroyed airbase or port, or an Airmobile Point"
    example = "repair iran-sams"
    grammar = (PLAIN_TARGET,)
    target: str


@dataclass(frozen=True, slots=True)
class Refit(Order):
    tag = "refit"
    summary = "Buy back a step for each air unit"
    example = "refit F-16/1"
    grammar = (AIRCRAFT,)
    aircraft: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Demolish(Order):
    tag = "demolish"
    summary = "Try to wreck an installation that you hold"
    example = "demolish 2507-port"
    synonyms = ("sabotage",)
    grammar = (PLAIN_TARGET,)
    target: str


@dataclass(frozen=True, slots=True)
class Reserve(Order):
    tag = "reserve"
    summary = "Send patrol boats from the reserve to a track"
    example = "reserve gulf-boats"
    grammar = (Slot("to", "place", "the Patrol Boat Track"),)
    to: str


@dataclass(frozen=True, slots=True)
class Donate(Order):
    tag = "donate"
    summary = "Give Russian or Chinese Supply Points to Iran"
    example = "donate 4"
    grammar = (Slot("points", "number", "the Supply Points"),)
    points: int
