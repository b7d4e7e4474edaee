"""What a result of SAMs or AAA does to each kind of flyer, and which rolls it has to face (SR 24.5, 24.6, 24.8)."""

from typing import NamedTuple

from engine.advanced.air.defenses import Fire, cover, fire, stands_off
from engine.advanced.air.mission_events import Effect
from engine.advanced.air.package import MINE, MISSILE, TRANSPORTS, Package, Stage
from engine.advanced.air.umbrella import close_in_guns
from engine.core.ruleset import Value
from engine.core.view import View

# Whether SAMs fire at a mission's escorts too.
ESCORTS_EXPOSED: Value[Package, bool] = Value()


class Volley(NamedTuple):
    """A volley is one roll at a flyer, before its attack or `afterwards`."""

    stage: Stage
    guns: Fire
    afterwards: bool = False


def goes_along(package: Package, flyer: str) -> bool:
    """Return whether a flyer is a screen or an escort, with no attack of its own."""
    return flyer in package.weasels or flyer in package.escorts


def is_cargo(view: View, package: Package, flyer: str) -> bool:
    """Return whether the flyer stands for all that a transport mission carries."""
    return package.task in TRANSPORTS and flyer in view.units


def targets_in_turn(view: View, package: Package) -> tuple[str, ...]:
    """Return those that are fired at, screens last. All that a transport carries is one target (SR 24.5)."""
    strikers = package.strikers[:1] if package.task in TRANSPORTS else package.strikers
    escorts = package.escorts if ESCORTS_EXPOSED(view, package, False) else ()
    return (*strikers, *package.weasels, *escorts) if strikers else ()


def volleys(view: View, package: Package, flyer: str) -> list[Volley]:
    """Return the rolls at one flyer, now that it is known whether the mission was detected."""
    found = []
    if package.detected and (sams := fire(view, package, "sam", flyer)):
        found.append(Volley("sam", sams))
    if flyer not in package.escorts and (guns := fire(view, package, "aaa", flyer)):
        if package.detected or guns.naval:  # SR 17.1.5.4
            found.append(Volley("aaa", guns))
        elif cover(view, package) == "normal" and flyer not in (MISSILE, MINE):  # SR 24.6
            found.append(Volley("aaa", guns, afterwards=True))
    if flyer in package.weasels:
        return [volley for volley in found if not _out_of_reach(view, package, flyer, volley)]
    return found


def _out_of_reach(view: View, package: Package, flyer: str, volley: Volley) -> bool:
    """A ship that is attacked from stand-off range fires at the weapons, and not at the air unit (SR 17.1.5.3)."""
    return volley.guns.naval and bool(close_in_guns(view, package)) and stands_off(view, package, flyer)


def effect_of(view: View, package: Package, flyer: str, volley: Volley, result: str) -> Effect:
    if not result:
        return "none"
    if flyer == MINE:
        return "spoilt"  # SR 23.6
    if is_cargo(view, package, flyer):
        turned_back = not (volley.afterwards or package.fleeing)
        return "hit" if result == "X" else "aborted" if turned_back else "none"
    if result.isdigit():
        idle = volley.afterwards or goes_along(package, flyer) or package.task == "rebase"
        return "none" if idle else "hindered"  # SR 24.6.1, 24.8
    if flyer == MISSILE:
        return "spoilt"
    if _out_of_reach(view, package, flyer, volley):
        return "none" if (volley.stage, result) == ("sam", "A") else "spoilt"  # SR 17.1.5.3, 17.1.5.4
    if result == "X":
        return "hit"
    return "none" if package.fleeing or (volley.afterwards and flyer in view.units) else "aborted"  # SR 6.5.1.3
