"""The standing orders that only the Advanced Game has, as players type them."""

import re
from collections.abc import Callable

from engine.core.errors import Malformed, listed
from engine.core.view import View
from engine.notation.spelling import whole_number
from engine.players.doctrine.instructions import MISSILE_TARGETS, REPAIRS, Instruction

# One of each form, with what it does.
ADVANCED_EXAMPLES = {
    "intercept always": "or 'never', 'when even'; add 'with 2' to limit the fighters, or 'at 2706'",
    "commit 4 fighters": "the best, for air superiority (or 'all', 'no', 'auto')",
    "pair against the weakest": "or 'the best', 'auto'",
    "listen for hqs": "before Naval SSMs (or 'ssms', 'no listening')",
    "special forces recon": "send them for you (or 'raid', 'mark', 'auto')",
    "launch at bases": "fire missiles for you (or 'ships', 'defenses', 'troops', 'anything')",
    "sail on": "under fire, unless a unit would be lost (or 'turn back')",
    "resupply hqs": "emergency supply (or 'all', 'no resupply')",
    "keep 10 supply": "never spend your last Supply Points",
    "repair sams first": "or 'refit first', 'no repairs', 'no refits'",
    "no hq support": "in defense (or 'use hq support')",
    "pass air-strikes": "or missile-strikes, special-forces, surface-action, nuclear-strikes",
}

_WORDS = {
    "airbases": "bases", "airfields": "bases", "air defenses": "defenses", "air defences": "defenses",
    "defences": "defenses", "sams": "defenses", "any": "anything", "units": "troops", "sam": "defenses",
}  # fmt: skip
_MENDED = {"sam": "sams", "bases": "airbases", "air units": "aircraft", "planes": "aircraft", "radar": "detection"}
_ERRANDS = {"recon": "recon", "scout": "recon", "raid": "raid", "mark": "targeting", "target": "targeting"}
_FORCES = r"(?:special[ -]forces|sof)"

# Given the match, and a way to read a place.
Form = Callable[[re.Match[str], Callable[[str | None], str]], Instruction]


def _intercept(found: re.Match[str], place: Callable[[str | None], str]) -> Instruction:
    said, number = found["before"] or found["when"] or "", whole_number(found["n"]) if found["n"] else 0
    when = "always" if said == "always" else "even" if "even" in said else "never" if said else ""
    if found["n"] and not number:
        when = "never"
    return Instruction("intercept", place(found["place"]), number=number, word=when or ("" if number else "always"))


def _commit(found: re.Match[str], _: object) -> Instruction:
    if found["n"] and (number := whole_number(found["n"])):
        return Instruction("commit", number=number, word="best")
    return Instruction("commit", word=found["all"] or "none")


def _launch(found: re.Match[str], _: object) -> Instruction:
    if (what := _WORDS.get(found["what"], found["what"])) not in MISSILE_TARGETS:
        raise Malformed(f"Doctrine launches missiles at {listed(MISSILE_TARGETS)}")
    return Instruction("launch", word=what)


def _repair(found: re.Match[str], _: object) -> Instruction:
    what = re.sub(r"^(?:the |(?:iran|allied)[- ])", "", found["what"])
    if (what := _MENDED.get(what, what)) not in REPAIRS:
        raise Malformed(f"Doctrine repairs {listed(REPAIRS)}")
    return Instruction("neglect" if found["no"] else "repair", word=what)


FORMS: list[tuple[str, Form]] = [
    (
        r"(?:(?P<before>always|never|no|don't) )?(?:intercept(?:ions?)?|scramble)"
        r"(?: (?P<when>always|never|(?:only )?(?:when |if )?even(?: or better)?))?"
        r"(?: with (?:up to |at most )?(?P<n>\d+)(?: fighters?)?)?(?: (?:at|over) (?P<place>.+))?",
        _intercept,
    ),
    (r"commit (?:(?P<n>\d+)|(?P<all>all|auto)|no|none)(?: fighters?)?", _commit),
    (
        r"pair(?: against| with)?(?: the| their)? (?P<whom>best|strongest|weakest|worst|auto)",
        lambda f, _: Instruction("pair", word={"strongest": "best", "worst": "weakest"}.get(f["whom"], f["whom"])),
    ),
    (r"(?:no|never|don't) listen(?:ing)?", lambda f, _: Instruction("listen", word="none")),
    (r"listen (?:for|to) (?:naval )?(?P<what>hq|ssm)s?(?: first)?", lambda f, _: Instruction("listen", word=f["what"])),
    (rf"no {_FORCES}", lambda f, _: Instruction("pass", word="special-forces")),
    (
        rf"(?:send )?{_FORCES}(?: on| to)? (?P<errand>recon|scout|raid|mark|target|auto)(?:s|ing)?",
        lambda f, _: Instruction("send", word=_ERRANDS.get(f["errand"], "auto")),
    ),
    (r"launch(?: missiles?)? (?:at|on|against) (?P<what>.+)", _launch),
    (r"(?:always )?sail on(?: under fire)?", lambda f, _: Instruction("sail", word="on")),
    (r"(?:always )?turn back(?: under fire)?", lambda f, _: Instruction("sail", word="back")),
    (r"(?:no|never) (?:resupply|emergency supply)", lambda f, _: Instruction("resupply", word="none")),
    (
        r"(?:resupply|emergency supply)(?: for)?(?: only)?(?: (?P<hq>hq)s?| all| everyone| always)?(?: only)?",
        lambda f, _: Instruction("resupply", word="hqs" if f["hq"] else "all"),
    ),
    (
        r"(?:keep|save|reserve) (?P<n>\d+) (?:supply(?: points?)?|sps?)",
        lambda f, _: Instruction("stock", number=whole_number(f["n"])),
    ),
    (r"(?:no|never) repairs?", lambda f, _: Instruction("neglect")),
    (r"(?:no|never) refits?", lambda f, _: Instruction("neglect", word="aircraft")),
    (r"refit(?: aircraft)?(?: first)?", lambda f, _: Instruction("repair", word="aircraft")),
    (r"(?P<no>never |don't )?repair (?P<what>.+?)(?: first)?", _repair),
    (
        r"(?P<use>use|no) hqs?(?: support)?(?: (?:at|in) (?P<place>.+))?",
        lambda f, place: Instruction("hq", place(f["place"]), word="any" if f["use"] == "use" else "none"),
    ),
]


def own_aircraft(view: View, text: str) -> str:
    """The air unit or the type that is meant, if one is."""

    def plain(name: str) -> str:
        return re.sub(r"[-\s]", "", name.lower())

    own = [each for each in view.components.aircraft.values() if view.scenario.side_of.get(each.nation) == view.side]
    names = (name for each in own if view.scenario.advanced for name in (each.id, each.type))
    return next((name for name in names if plain(text) in (plain(name), f"{plain(name)}s")), "")
