"""Standing orders as players type them."""

import re
from collections.abc import Callable
from dataclasses import replace

from engine.core.errors import Illegal, Malformed, Refusal, listed
from engine.core.view import View
from engine.notation import did_you_mean, find_place, find_unit, quoted
from engine.notation.spelling import clauses, whole_number
from engine.players.doctrine.consulting import PHASES, SEGMENTS, topic_names
from engine.players.doctrine.instructions import (
    MOST_INSTRUCTIONS,
    PRESETS,
    SORTIE_LEVELS,
    VOCABULARIES,
    Doctrine,
    Instruction,
    Verb,
)
from engine.series.air.points import has_air_units
from engine.series.ground.support import air_limit
from engine.series.naval.mines import mine_room
from engine.series.naval.ships import is_berth

# One of each form, with what it does.
EXAMPLES = {
    "hold 2309": "defend it as an objective, and stand if allowed (or name 'with UNIT' or 'everywhere' for the place)",
    "yield 2410": "spend nothing on it, and retreat rather than stand",
    "spend 2 air at 2309": "exactly that, there; without a place, up to that anywhere",
    "keep 1 air": "never spend your last Air Points",
    "no support at 2410": "no helicopters or ships (or 'use support')",
    "lead 8Najaf at 2310": "name the lead unit",
    "protect 1/23": "it loses steps last (or 'sacrifice')",
    "retreat from 2310 to 2309": "or with 'toward PLACE', and for one unit by name",
    "retreat ships to oman-sea": "or one ship by name; 'from PLACE' narrows it",
    "helicopters stay at 2310": "when the enemy enters that base (or 'UNIT stays', 'helicopters flee')",
    "sweep strait first": "the mines that the Allies roll for, when they have to choose",
    "sortie against troops": "or a ship, or 'any'; 'no sorties', 'no submarines', 'no boats'",
    "fire at troops": "or 'any'; 'no missiles', 'keep 6 missiles'",
    "restore 8Najaf first": "or 'no replacements'",
    "ask me about retreats at 2309": "or 'ask me when 2309 is attacked', 'ask me about losses for UNIT'",
    "ask me when odds are 3:1 or worse": "when you are attacked by three times your strength, or more",
    "answer strikes": "let doctrine decide that too, even when you are there (or 'answer everything')",
    "pass elite": "give up those segments: elite, exploitation, movement, combat or all",
    "forget 2": "drop that instruction (or give its words, or 'all')",
}

_SYNONYMS = {
    "defence": "defense", "attacks": "defense", "attacked": "defense", "support": "defense", "lead": "defense",
    "loss": "losses", "retreat": "retreats", "retreating": "retreats", "stand": "retreats", "sortie": "sorties",
    "missile": "missiles", "ssm": "missiles", "ssms": "missiles", "replacement": "replacements",
    "reinforcements": "placement", "advance": "pursuit", "advances": "pursuit", "strike": "strikes",
    "intercept": "interception", "interceptions": "interception", "scramble": "interception", "pairing": "pairings",
    "commitment": "fighters", "sof": "special-forces", "special-operations": "special-forces", "resupply": "supply",
    "repair": "repairs", "refits": "replacements", "nuclear": "nuclear-strikes", "nukes": "nuclear-strikes",
    "airstrikes": "air-strikes", "beachheads": "beachhead", "surface-combat": "surface-action",
    "mine": "mines", "minesweeping": "mines", "mine-clearance": "mines", "naval-retreat": "retreats",
    "rebase": "rebasing", "overrun": "rebasing", "overruns": "rebasing", "helicopters": "rebasing",
    "everything": "", "anything": "", "all": "",
}  # fmt: skip
_AT = r"(?: (?:at|in|on) (?P<place>.+)| (?P<there>there))?"
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six")
_SPELT = re.compile(rf"\b(?:{'|'.join(_NUMBERS)})(?= (?:air|missile|fighter|supply))")
# Topics of two words, which are one to the forms.
_PAIRED = re.compile(r"\b(air(?= losses| strikes)|missile(?= strikes)|nuclear(?= strikes)|special|surface) ")
_AIR = r"(?: air)?(?: points?| units?)?"


class _Reader:
    """The reader remembers the last place named, for 'there'."""

    def __init__(self, view: View, doctrine: Doctrine) -> None:
        self.view = view
        self.last = next((told.place for told in reversed(doctrine.instructions) if told.place), "")

    def place(self, text: str | None) -> str:
        if text and text not in ("everywhere", "anywhere"):
            self.last = self.last if text in ("there", "it") else find_place(self.view, text)
            if not self.last:
                raise Malformed(f"I don't know where {quoted(text)} is", advice="Name the place.")
            return self.last
        return ""

    def at(self, found: re.Match[str]) -> str:
        return self.place(found["place"] or found["there"])

    def own(self, text: str | None) -> str:
        id = find_unit(self.view, text) if text else ""
        if id and self.view.side_of(self.view.components.counters[id]) != self.view.side:
            raise Illegal(f"{self.view.name(id)} is not your unit")
        return id

    def ranked(self, text: str) -> str:
        return _own_aircraft(self.view, text) or self.own(text)

    def either(self, text: str | None) -> tuple[str, str]:
        """Read a place or a unit."""
        try:
            place = self.place(text)
        except Refusal as unknown_place:
            try:
                return "", find_unit(self.view, text or "")
            except Malformed:
                raise unknown_place from None
        return ("", place) if place in self.view.components.counters else (place, "")

    def stance(self, found: re.Match[str]) -> Instruction:
        verb: Verb = "hold" if found["verb"] in ("hold", "defend", "stand") else "yield"
        return Instruction(verb, *(("", self.own(found["what"])) if found["with"] else self.either(found["what"])))

    def spend(self, found: re.Match[str]) -> Instruction:
        number = 0 if found["number"] == "no" else whole_number(found["number"])
        most = air_limit(self.view, "defending")
        if number > most:
            what, rule = ("air unit", "SR 9.6.1") if has_air_units(self.view) else ("Air Points", "SR 6.2.1")
            raise Illegal(f"At most {most} {what} may support a defense", rule)
        return Instruction("spend", self.at(found), number=number)

    def retreat(self, found: re.Match[str]) -> Instruction:
        origin = self.place(found["place"])
        fleet = found["unit"] in ("ships", "my ships", "all ships")
        unit = "" if fleet else self.own(found["unit"])
        to = find_place(self.view, found["to"])
        if fleet or (unit and self.view.components.counters[unit].ship):
            return self.refuge(Instruction("refuge", origin, unit, word=to), found["how"])
        if to not in self.view.board.hexes:
            raise Illegal("Ground units retreat to a hex", "SR 9.8.1", "For ships: 'doctrine retreat ships to PLACE'.")
        return Instruction("retreat" if found["how"] == "to" else "toward", origin, unit, word=to)

    def refuge(self, told: Instruction, how: str) -> Instruction:
        if how != "to":
            raise Malformed("A ship retreats 'to' a place, not toward it")
        if not is_berth(self.view.board, told.word):
            advice = "They use the sea boxes, the all-sea hexes and friendly ports."
            raise Illegal(f"Ships can't go to {self.view.name(told.word)}", "SR 8.5.6.3", advice)
        return told

    def base(self, found: re.Match[str]) -> Instruction:
        unit = "" if re.fullmatch(r"(?:my |all )?helicopters?", found["unit"]) else self.own(found["unit"])
        if unit and not self.view.components.counters[unit].helicopter:
            advice = f"For troops, say 'doctrine hold with {unit}' or 'doctrine yield with {unit}'."
            raise Illegal(f"{self.view.name(unit)} is not a helicopter", "SR 6.5.1.3", advice)
        return Instruction("base", self.at(found), unit, word=found["how"])

    def sweep(self, found: re.Match[str]) -> Instruction:
        place = self.place(found["place"])
        if not mine_room(self.view, place):
            advice = "Name the Strait, a sea hex or a coastal hex."
            raise Illegal(f"No mine marker can lie at {quoted(found['place'])}", "SR 7.5.1", advice)
        return Instruction("sweep", place)

    def sortie(self, found: re.Match[str]) -> Instruction:
        level = _target_level(found["what"])
        ship = "" if level else find_unit(self.view, found["what"])
        return Instruction("sortie", unit=ship, number=SORTIE_LEVELS.index(level or "any"), word=_craft(found["by"]))

    def fire(self, found: re.Match[str]) -> Instruction:
        if level := _target_level(found["what"]):
            return Instruction("fire", word=level)
        raise Malformed("Missiles fire at 'troops' or at 'any ship'")

    def topic(self, found: re.Match[str]) -> Instruction:
        verb: Verb = "ask" if found["verb"].startswith("ask") else "answer"
        topic = _SYNONYMS.get(found["topic"], found["topic"])
        if topic and topic not in topic_names(self.view):
            advice = (
                did_you_mean(topic, topic_names(self.view))
                or f"There are {listed(topic_names(self.view), 'and', most=40)}."
            )
            raise Malformed(f"There is no topic {quoted(topic)}", advice=advice)
        return Instruction(
            verb, self.place(found["place"]), find_unit(self.view, found["unit"]) if found["unit"] else "", word=topic
        )

    def when(self, found: re.Match[str]) -> Instruction:
        words = found["happens"]
        topic = (
            "retreats"
            if "retreat" in words
            else "losses"
            if "los" in words
            else "missiles"
            if "sail" in words
            else "defense"
        )
        anywhere = found["what"] in ("i", "i'm", "we", "anything", "any unit", "a unit", "ships")
        return Instruction("ask", *(("", "") if anywhere else self.either(found["what"])), word=topic)


def _craft(word: str | None) -> str:
    return "" if not word or "sortie" in word else "submarines" if word.startswith("sub") else "boats"


def _target_level(words: str) -> str:
    return (
        "troops"
        if re.fullmatch(r"troops?( ships?)?|amphs?", words)
        else "any"
        if re.fullmatch(r"any(thing| ship)?|all|ships", words)
        else ""
    )


def _passing(reader: _Reader, found: re.Match[str]) -> Instruction:
    passable = (*SEGMENTS, *(PHASES if reader.view.scenario.advanced else ()), "all")
    what = found["what"] if found["what"] in passable else _SYNONYMS.get(found["what"])
    if not what or what not in passable:
        raise Malformed(f"Doctrine can pass {listed(passable, most=12)}")
    return Instruction("pass", word=what)


_CRAFT = r"subs?|submarines?|(?:patrol )?boats?"
_FORMS: list[tuple[str, Callable[[_Reader, re.Match[str]], Instruction]]] = [
    (
        r"(?P<verb>hold|defend|stand|yield|give up|abandon)(?: at| in)?(?P<with> with)?(?: (?P<what>.+?))??"
        r"(?: at all costs)?",
        _Reader.stance,
    ),
    (rf"(?:never|no|don't) retreats?{_AT}", lambda r, f: Instruction("hold", r.at(f))),
    (
        r"(?:keep|save|reserve) (?P<n>\d+) (?:missiles?|ssms?)(?: points?)?",
        lambda r, f: Instruction("reserve", number=whole_number(f["n"])),
    ),
    (rf"(?:keep|save|reserve) (?P<n>\d+){_AIR}", lambda r, f: Instruction("keep", number=whole_number(f["n"]))),
    (
        rf"(?P<use>use|no) (?:support|helicopters?){_AT}",
        lambda r, f: Instruction("support", r.at(f), word="any" if f["use"] == "use" else "none"),
    ),
    (rf"(?:spend |use )?(?:up to )?(?P<number>\d+|no(?= air)){_AIR}{_AT}", _Reader.spend),
    (rf"lead(?: with)? (?P<unit>.+?){_AT}", lambda r, f: Instruction("lead", r.at(f), r.own(f["unit"]))),
    (r"(?:protect|spare) (?P<unit>.+)", lambda r, f: Instruction("protect", unit=r.ranked(f["unit"]))),
    (r"(?:sacrifice|lose) (?P<unit>.+?)(?: first)?", lambda r, f: Instruction("sacrifice", unit=r.ranked(f["unit"]))),
    (r"retreat(?: (?!from )(?P<unit>.+?))??(?: from (?P<place>.+?))? (?P<how>to|towards?) (?P<to>.+)", _Reader.retreat),
    (r"(?:(?:mine)?sweep(?: mines)?|clear mines)(?: at| in)? (?P<place>.+?)(?: first)?", _Reader.sweep),
    (
        rf"(?:no|never) (?P<by>sorties?|{_CRAFT})(?: sorties?)?",
        lambda r, f: Instruction("sortie", word=_craft(f["by"])),
    ),
    (rf"(?:(?P<by>{_CRAFT}) )?sorties? (?:against|at|on) (?P<what>.+)", _Reader.sortie),
    (r"(?:no|never fire) (?:missiles?|ssms?)|never fire", lambda r, f: Instruction("fire", word="none")),
    (r"fire(?: missiles?)? (?:at|on) (?P<what>.+)", _Reader.fire),
    (r"no replacements?", lambda r, f: Instruction("restore", word="none")),
    (
        r"(?:restore|rebuild|replace) (?P<unit>.+?)(?: first)?",
        lambda r, f: Instruction("restore", unit=r.own(f["unit"])),
    ),
    (
        r"ask(?: me)? before (?:spending|using) air(?: points?)?",
        lambda r, f: Instruction("ask", word="defense"),
    ),
    (
        r"ask(?: me)? (?:when|if|at) (?:(?:the )?odds (?:are |of |reach )?|(?:i am )?attacked at )?"
        rf"(?P<n>[1-9]) ?(?::|-|to) ?1(?: or (?:worse|more|higher|better))?{_AT}",
        lambda r, f: Instruction("ask", r.at(f), number=int(f["n"]), word="defense"),
    ),
    (
        r"ask(?: me)? (?:when|if) (?P<what>.+?) (?:is |am |are |must |has to |have to |would )?"
        r"(?P<happens>attacked|retreats?|loses?(?: a step| a unit| steps)?|takes? (?:a loss|losses)|sails?)",
        _Reader.when,
    ),
    (
        r"(?P<verb>ask(?: me)?|answer|don't ask(?: me)?)(?: about| for| on| before| when)? (?P<topic>[\w-]+)"
        r"(?: (?:at|in|from) (?P<place>.+?))?(?: (?:for|of|with) (?P<unit>.+))?",
        _Reader.topic,
    ),
    (r"(?:pass|skip) (?P<what>[\w-]+)(?: reaction)?(?: segments?| phases?)?", _passing),
    (r"(?P<unit>.+?) (?P<how>stay|flee)s?(?: (?:at|in|on|from) (?P<place>.+)| (?P<there>there))?", _Reader.base),
]


def examples(view: View) -> dict[str, str]:
    more = (each.examples for each in VOCABULARIES if each.applies(view.scenario))
    return EXAMPLES | {example: meaning for each in more for example, meaning in each.items()}


def amend(view: View, doctrine: Doctrine, text: str) -> Doctrine:
    """Apply presets and instructions, joined by `;` or new lines. If one cannot be read, none is taken."""
    reader = _Reader(view, doctrine)
    for clause in (part for line in clauses(text, MOST_INSTRUCTIONS) for part in _run_together(line)):
        clause = _SPELT.sub(lambda found: str(_NUMBERS.index(found[0])), clause.removeprefix("preset "))
        clause = _PAIRED.sub(r"\1-", clause)
        if clause in (*PRESETS, "on"):
            doctrine = replace(doctrine, preset=clause if clause in PRESETS else "default")
        elif found := re.fullmatch(r"(?:forget|remove|drop|clear|reset)(?: (\d+|all))?", clause):
            doctrine = _without(doctrine, found[1] or _which(clause))
        elif clause.startswith("forget "):
            subject = _read(reader, clause.removeprefix("forget ")).subject
            doctrine = replace(doctrine, instructions=tuple(i for i in doctrine.instructions if i.subject != subject))
        else:
            told = _read(reader, clause)
            kept = (earlier for earlier in doctrine.instructions if earlier.subject != told.subject)
            doctrine = replace(doctrine, instructions=(*kept, told))
    if len(doctrine.instructions) > MOST_INSTRUCTIONS:
        raise Malformed(f"A doctrine holds at most {MOST_INSTRUCTIONS} instructions", advice="Forget some first.")
    return doctrine


def _run_together(clause: str) -> list[str]:
    """Split instructions that were joined by a comma or 'and'. No unit or place has one of these verbs in its name."""
    if re.match(r"(forget|ask|answer|don't)\b", clause):
        return [clause]
    verbs = r"hold|yield|spend|keep|protect|sacrifice|restore|pass|ask|answer|lead|retreat|sweep|use|no"
    verbs += r"|intercept|commit|pair|listen|launch|resupply|repair|refit|helicopters(?= stay| flee)"
    return re.split(
        rf"(?<!never)(?<!no)(?<!spend)(?<!use)(?<!always)(?<!commit)(?: and| then| but)? (?=(?:{verbs}) )", clause
    )


def _read(reader: _Reader, clause: str) -> Instruction:
    for vocabulary, pattern, form in ((each, *pair) for each in VOCABULARIES for pair in each.forms):
        if found := re.fullmatch(pattern, clause):
            if not vocabulary.applies(reader.view.scenario):
                raise Illegal(f"{quoted(clause)} is an instruction for {vocabulary.game}")
            return form(found, reader.place)
    if re.search(r"\bnu(?:ke|clear)", clause) and not re.match(r"pass|skip|ask|answer|don't ask", clause):
        advice = "'doctrine pass nuclear' declines every chance of one."
        raise Illegal("Doctrine never makes a nuclear attack: only you can order one", advice=advice)
    for pattern, read in _FORMS:
        if found := re.fullmatch(pattern, clause):
            return read(reader, found)
    verbs = {example.split()[0]: example for example in reversed(examples(reader.view))}
    word = clause.split()[0]
    advice = f"Write it like 'doctrine {verbs[word]}'." if word in verbs else did_you_mean(word, [*verbs, *PRESETS])
    raise Malformed(f"I can't read the instruction {quoted(clause)}", advice=advice or "'help doctrine' lists them.")


def _which(word: str) -> str:
    if word not in ("clear", "reset"):
        raise Malformed(f"{word.capitalize()} which instruction?", advice="Give its number, or 'all'.")
    return "all"


def _without(doctrine: Doctrine, which: str) -> Doctrine:
    if which == "all":
        return replace(doctrine, instructions=())
    number = whole_number(which)
    if not 1 <= number <= len(doctrine.instructions):
        raise Malformed(f"There is no instruction {number}")
    return replace(doctrine, instructions=(*doctrine.instructions[: number - 1], *doctrine.instructions[number:]))


def _own_aircraft(view: View, text: str) -> str:
    """Return the air unit or the type that is meant, if one is."""

    def plain(name: str) -> str:
        return re.sub(r"[-\s]", "", name.lower())

    own = [each for each in view.components.aircraft.values() if view.scenario.side_of.get(each.nation) == view.side]
    names = (name for each in own if view.scenario.advanced for name in (each.id, each.type))
    return next((name for name in names if plain(text) in (plain(name), f"{plain(name)}s")), "")
