"""The orders of this theater's rules, as players type them."""

from dataclasses import dataclass, replace

from engine.core.orders import Order, Slot
from engine.series.orders import ESCORT


@dataclass(frozen=True, slots=True)
class Base(Order):
    tag = "base"
    summary = "Choose the Gulf Ally whose Holding Box you use"
    example = "base uae"
    synonyms = ("choose",)
    grammar = (Slot("box", "place", "the Gulf Ally"),)
    box: str


@dataclass(frozen=True, slots=True)
class Target(Order):
    tag = "target"
    summary = "Choose your target port, in secret"
    example = "target 3918"
    grammar = (Slot("port", "place", "the port"),)
    port: str


@dataclass(frozen=True, slots=True)
class ChooseWeather(Order):
    tag = "weather"
    summary = "Choose the season and the opening weather"
    example = "weather wet overcast"
    synonyms = ("season",)
    grammar = (Slot("season", "word", "dry or wet"), Slot("weather", "word", "clear, overcast or storm"))
    season: str
    weather: str


@dataclass(frozen=True, slots=True)
class Pressure(Order):
    tag = "pressure"
    summary = "Roll for a Gulf Ally's airbases or, once it has granted them, for its intervention"
    example = "pressure uae vp 5"
    grammar = (
        Slot("box", "place", "the Gulf Ally"),
        Slot("points", "number", "victory points to give up", ("vp", "vps", "with", "for"), optional=True),
    )
    box: str
    points: int = 0


@dataclass(frozen=True, slots=True)
class Hide(Order):
    tag = "hide"
    summary = "Hide real or dummy Naval SSM markers in hexes, or take them up again with 'none'"
    example = "hide real 1707 2105"
    synonyms = ("ssm",)
    grammar = (
        Slot("marker", "word", "real, dummy or none"),
        Slot("hexes", "place", "the hexes", ("at", "in", "on"), many=True),
    )
    marker: str
    hexes: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Convert(Order):
    tag = "convert"
    summary = "Give up Air Points for Strike Points"
    example = "convert 4"
    synonyms = ("allocate",)
    grammar = (Slot("points", "number", "the Air Points to give up"),)
    points: int


@dataclass(frozen=True, slots=True)
class Fire(Order):
    tag = "fire"
    summary = "Fire a Naval SSM, which reveals its marker"
    example = "fire 2105 at gulf-sea"
    synonyms = ("launch",)
    grammar = (
        Slot("site", "place", "the marker's hex"),
        Slot("box", "place", "the sea box, against sea control", ("at", "against", "on", "into"), optional=True),
    )
    site: str
    box: str = ""


@dataclass(frozen=True, slots=True)
class Detect(Order):
    tag = "detect"
    summary = "Search hexes that hold Naval SSM markers"
    example = "detect 2105"
    unused = "Markers that you could search for"
    synonyms = ("search",)
    grammar = (Slot("hexes", "place", "the markers' hexes", many=True),)
    hexes: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Strike(Order):
    tag = "strike"
    summary = "Strike patrol boats or a detected Naval SSM"
    example = "strike gulf-boats with 6"
    unused = "Targets that you could strike"
    grammar = (
        Slot("target", "place", "a Patrol Boat Track or a marker's hex"),
        Slot("points", "number", "the Strike Points", ("with", "using")),
        replace(ESCORT, description="refused, since a strike can't be escorted"),
    )
    target: str
    points: int
    escort: int = 0


@dataclass(frozen=True, slots=True)
class Sortie(Order):
    tag = "sortie"
    summary = "Send patrol boats or a submarine against a ship"
    example = "sortie against AMPH1"
    grammar = (Slot("ship", "unit", "the ship", ("against", "at", "on")),)
    ship: str


@dataclass(frozen=True, slots=True)
class Mine(Order):
    tag = "mine"
    summary = "Lay a mine: by patrol boats with your replacements, or by a submarine or a ship as you move"
    example = "mine strait with gulf-boats"
    grammar = (
        Slot("place", "place", "where"),
        Slot("boats", "place", "the Patrol Boat Track, for the Strait", ("with", "using", "from"), optional=True),
        Slot("ship", "unit", "the ship that lays it, in place of a submarine", ("by",), optional=True),
        Slot("thicken", "flag", "thicken a marker in place of adding one", ("thicken", "denser"), optional=True),
    )
    place: str
    boats: str = ""
    ship: str = ""
    thicken: bool = False


@dataclass(frozen=True, slots=True)
class Transfer(Order):
    tag = "transfer"
    summary = "Move patrol boats to the other gulf's track"
    example = "transfer 1 to oman-boats"
    grammar = (
        Slot("boxes", "number", "how many boxes"),
        Slot("to", "place", "the Patrol Boat Track that gains", ("to", "into")),
    )
    boxes: int
    to: str
