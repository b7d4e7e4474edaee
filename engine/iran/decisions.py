"""What this theater's rules can ask of a side."""

from dataclasses import dataclass

from engine.core.state import Decision


@dataclass(frozen=True, slots=True)
class StagingChoice(Decision):
    """The side picks the one Gulf Ally Holding Box that is in play. It answers with `base`."""

    tag = "staging"
    boxes: int = 1


@dataclass(frozen=True, slots=True)
class TargetChoice(Decision):
    """The side picks the target port in secret. It answers with `target`."""

    tag = "target"


@dataclass(frozen=True, slots=True)
class WeatherChoice(Decision):
    """The side picks the season and the opening weather. It answers with `weather`."""

    tag = "weather"


@dataclass(frozen=True, slots=True)
class GulfAllies(Decision):
    """The side presses the Gulf Allies for their airbases, then to intervene. It answers with `pressure` or `done`."""

    tag = "gulf-allies"


@dataclass(frozen=True, slots=True)
class MineLaying(Decision):
    """The side places the scenario's free mine. It answers with `mine`."""

    tag = "mine-laying"
    zone: str


@dataclass(frozen=True, slots=True)
class MissilePlacement(Decision):
    """The side hides the Naval SSM markers. It answers with `hide`, `auto` or `done`."""

    tag = "missile-placement"


@dataclass(frozen=True, slots=True)
class Conversion(Decision):
    """The side turns Air Points into Strike Points, `rate` for one. It answers with `convert` or `done`."""

    tag = "conversion"
    rate: int


@dataclass(frozen=True, slots=True)
class SeaDenial(Decision):
    """The side may fire missiles against the coming sea control rolls. It answers with `fire` or `done`."""

    tag = "sea-denial"


@dataclass(frozen=True, slots=True)
class Interception(Decision):
    """The side may fire a missile at units that are putting to sea. It answers with `fire` or `done`."""

    tag = "interception"
    units: tuple[str, ...]
    to: str
    zones: tuple[str, ...]
    # For each of the zones, the place whose roll a missile from there would count against.
    places: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Detection(Decision):
    """The side spends its detection attempts in a search for Naval SSMs. It answers with `detect` or `done`."""

    tag = "detection"


@dataclass(frozen=True, slots=True)
class Strikes(Decision):
    """The side spends Strike Points. It answers with `strike` or `done`."""

    tag = "strikes"


@dataclass(frozen=True, slots=True)
class SubmarineSortie(Decision):
    """The side may send a submarine against a ship. It answers with `sortie` or `done`."""

    tag = "submarine-sortie"


@dataclass(frozen=True, slots=True)
class BoatSortie(Decision):
    """The side may send patrol boats against a ship. It answers with `sortie` or `done`."""

    tag = "boat-sortie"
