"""The standing orders that only the Advanced Game has, and doctrine for detection, special forces and HQ strikes."""

import re
from collections.abc import Callable
from random import Random

from engine.advanced.advice import FREE_LOOKS, gunfire, listening_choice, operations
from engine.advanced.air.advice import HOPELESS
from engine.advanced.decisions import ArtilleryStrikes, Gunfire, HqStrikes, Listening, SpecialOperations
from engine.advanced.orders import Listen
from engine.advanced.strikes.doctrine import MISSILE_TARGETS
from engine.advanced.supply.advice import REPAIRS, RESERVE
from engine.advanced.supply.depots import BUILD_COST
from engine.advanced.supply.phase import EMERGENCY_BUDGET
from engine.core.errors import Malformed, listed
from engine.core.orders import Done
from engine.core.ruleset import Rules
from engine.core.view import View
from engine.iran.state import coast_side
from engine.notation.spelling import whole_number
from engine.players.doctrine.consulting import Reply, answers, first_legal
from engine.players.doctrine.description import USUAL_HABITS
from engine.players.doctrine.instructions import VOCABULARIES, Doctrine, Form, Instruction, Preset, Vocabulary
from engine.series.air.points import has_air_units

RULES = Rules()


@answers(Listening, "listening")
def listen(view: View, decision: Listening, doctrine: Doctrine) -> Reply:
    first = told.word if (told := doctrine.first("listen")) else "ssm"
    if first != "none" and (order := first_legal(view, FREE_LOOKS(view, decision.side))):
        return order, "the first flight of a turn costs nothing"
    if first != "none" and (targets := listening_choice(view, decision.side, first)):
        return Listen(targets), "listening costs nothing"
    return Done(), "you said not to listen" if first == "none" else "there is nothing more to listen for"


@answers(SpecialOperations, "special-forces", only_if="send")
def send(view: View, decision: SpecialOperations, doctrine: Doctrine) -> Reply:
    errand = told.word if (told := doctrine.first("send")) and told.word != "auto" else ""
    order = first_legal(view, operations(view, decision, Random(0), errand))
    return (order, "it is the best target") if order else (Done(), "no other such mission is worth sending")


def shell(view: View, decision: Gunfire, doctrine: Doctrine) -> Reply:
    order = first_legal(view, gunfire(view, decision, Random(0)))
    return (order, "it is the best target in range") if order else (Done(), "no other strike is worth a use")


answers(HqStrikes, "hq-strikes")(shell)
answers(ArtilleryStrikes, "artillery-strikes")(shell)


# One of each form, with what it does.
EXAMPLES = {
    "intercept always": "or 'never', 'when even'; add 'with 2' to limit the fighters, or 'at 2706'",
    "commit 4 fighters": "the best, for air superiority (or 'all', 'no', 'auto')",
    "pair against the weakest": "or 'the best', 'auto'",
    "break off when outrated by 2": "in air combat (or 'never break off')",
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


def _intercept(found: re.Match[str], place: Callable[[str | None], str]) -> Instruction:
    said = found["before"] or found["when"] or ""
    number = whole_number(found["n"]) if found["n"] else 0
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
    (r"(?:never|don't) (?:break off|disengage)", lambda f, _: Instruction("disengage")),
    (
        r"(?:break off|disengage)(?: when| if)? outrated(?: by (?P<n>[1-9]))?",
        lambda f, _: Instruction("disengage", number=int(f["n"] or 1)),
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


def _words(told: Instruction, at: str) -> str | None:
    word = told.word
    if told.verb == "intercept":
        when = f" {'when even' if word == 'even' else word}" if word else ""
        return f"intercept{when}{f' with {told.number}' if told.number else ''}{at}"
    return {
        "commit": "commit auto" if word == "auto" else f"commit {told.number or word.replace('none', 'no')} fighters",
        "disengage": f"break off when outrated by {told.number}" if told.number else "never break off",
        "pair": "pair auto" if word == "auto" else f"pair against the {word}",
        "listen": "no listening" if word == "none" else f"listen for {word}s",
        "send": f"special forces {'mark' if word == 'targeting' else word}",
        "launch": f"launch at {word}",
        "sail": "sail on" if word == "on" else "turn back",
        "resupply": "no resupply" if word == "none" else f"resupply {word}",
        "stock": f"keep {told.number} supply",
        "repair": "refit first" if word == "aircraft" else f"repair {word} first",
        "neglect": {"": "no repairs", "aircraft": "no refits"}.get(word, f"never repair {word}"),
        "hq": f"{'no' if word == 'none' else 'use'} hq support{at}",
    }.get(told.verb)


@RULES.on(USUAL_HABITS)
def advanced_habits(view: View, habits: Preset, usual: list[str]) -> list[str]:
    elsewhere = "the same" if habits.air_elsewhere and habits.support_elsewhere else "none of them"
    when = "always intercepts" if habits.intercepts == "always" else "intercepts with each fighter that is not outrated"
    boats = " It sends up reserve boats." if view.side == coast_side(view) else ""
    in_the_air = [
        "Defense: the most efficient unit leads. At an objective it uses one air unit, with escorts, and any HQ or "
        f"other support in range; elsewhere {elsewhere}.",
        f"Air: it commits those that fight better than they strike, pairs them, and {when}. It breaks off when "
        f"outrated by {HOPELESS}. The least useful air units take losses first.",
    ]
    return [
        *(in_the_air if has_air_units(view) else usual[:1]),
        "It uses every electronic detection attempt.",
        f"Supply: it spends up to {view.const(EMERGENCY_BUDGET)} Supply Points on units that are cut off near the "
        f"enemy, and {view.const(BUILD_COST['depot'])} on a depot that reaches them. "
        f"It builds, refits and repairs down to {RESERVE}, and never salvages.{boats}",
        "While you are away, HQs and artillery strike the best target in range, but keep a use for combat if the enemy "
        "is near.",
        "Ships fire at the best target in reach, and fall back at Strike 2. Under fire, only troops sail on, and only "
        "for a first Strike marker.",
        *usual[1:],
    ]


VOCABULARIES.append(Vocabulary("the Advanced Game", lambda scenario: scenario.advanced, FORMS, EXAMPLES, _words))
