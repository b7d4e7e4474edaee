"""What buttons say, and the help for each order."""

from bot.messages import Bold, Code, Span
from bot.text.phrases import Line, capital, spans, values
from bot.text.targets import MARKERS, base_title, by_type, ratings, target_name
from engine.advanced import decisions as advanced
from engine.advanced.air.forces import planes
from engine.advanced.orders import Intervene
from engine.advanced.targets import level
from engine.core.choices import Choice
from engine.core.orders import Done, Draft, Order, Slot, Word
from engine.core.state import Decision
from engine.core.view import View
from engine.insurgency.orders import Alteration, Bookkeeping, Manhunt, Packets, Subversion
from engine.iran import decisions as iran
from engine.options.air.counter_air.markers import markers
from engine.options.air.counter_air.orders import Patrolling, Sweeping
from engine.options.ground.command_checks import Confusion, Snafu
from engine.options.ground.drone_boats import DroneBoats
from engine.options.ground.special_forces import Attach, Attachment
from engine.options.gsr.strait_passage import OpportunitySortie
from engine.options.submarines import orders as undersea
from engine.options.submarines.pool import numbered
from engine.options.updates.strategic_reserve import StrategicReserve
from engine.series import decisions as series
from engine.series.orders import Advance, Auto, Defend, Retreat, Stand
from engine.variants.oil.entry import Passage
from engine.variants.opening import Friends

LONGEST_LABEL = 75

_DONE: dict[type[Decision], str] = {
    series.Placement: "Finish placing",
    series.Movement: "End segment",
    series.Combat: "End segment",
    series.Defense: "Defend without support",
    series.Pursuit: "Stay",
    series.Replacements: "End replacements",
    iran.GulfAllies: "Ask no more",
    iran.MissilePlacement: "Finish hiding",
    iran.Conversion: "Keep the Air Points",
    iran.SeaDenial: "Hold fire",
    iran.Interception: "Hold fire",
    iran.Detection: "End searches",
    iran.Strikes: "End strikes",
    iran.SubmarineSortie: "No sortie",
    iran.BoatSortie: "No sortie",
    OpportunitySortie: "No sortie",
    StrategicReserve: "Not this turn",
    advanced.InterventionChoice: "No intervention",
    advanced.Stationing: "Keep these bases",
    advanced.Listening: "Listen no more",
    advanced.SpecialOperations: "Finish and roll",
    advanced.Commitment: "Commit none",
    Sweeping: "Attack no more",
    advanced.Scramble: "Let it pass",
    advanced.SurfaceAction: "Hold fire",
    advanced.Gauntlet: "Turn back",
    advanced.NuclearStrikes: "No nuclear attack",
    advanced.MissileStrikes: "End missile strikes",
    advanced.AirStrikes: "End strikes",
    advanced.Logistics: "Spend no more",
    Friends: "Go without them",
    Passage: "Wait for them",
    Alteration: "Keep the rest as it is",
    Subversion: "End operations",
    Manhunt: "Finish and roll",
    Bookkeeping: "Nothing more to enter",
    Packets: "Take no more",
    Confusion: "Take the column",
    Attachment: "No special forces",
    DroneBoats: "Hold the boats back",
    undersea.Patrols: "Finish with submarines",
    undersea.Surfacing: "Stay hidden",
    undersea.Torpedoes: "Hold fire",
    undersea.Limping: "Stay at sea",
}

_AUTO: dict[type[Decision], str] = {
    advanced.Listening: "Listen for the likeliest",
    advanced.Picking: "Pick for me",
    advanced.Commitment: "Commit the best fighters",
    advanced.Pairing: "Pair for me",
    Patrolling: "Place them for me",
    Sweeping: "Attack where we are a match",
}

_SPELT_OUT = {
    "cw": "Commonwealth", "fr": "France", "ru": "Russia", "prc": "China", "cas": "air support",
    "msu": "MSU", "dac": "DAC", "pac": "PAC", "usmc-msu": "USMC MSU",
    "sof": "special forces", "usv": "unmanned boats", "us": "US", "irgc": "IRGC", "irigf": "IRIGF", "irin": "IRIN",
}  # fmt: skip

_BARE: dict[type[Order], str] = {
    Intervene: "No intervention",
    Advance: "Advance all",
    Defend: "Defend without support",
    Stand: "Try to stand",
    Snafu: "Roll for a SNAFU",
    Attach: "Send special forces",
}


def order_label(view: View, order: Order) -> str:
    """For a button that gives the whole order."""
    draft = Draft.of(order)
    if not draft.words:
        return _BARE.get(type(order)) or verb_label(view, type(order))
    words = [capital(order.tag)]
    words += ["all"] * (isinstance(order, Advance | Retreat) and not order.units)
    for slot in order.grammar:
        if given := draft.all(slot.name):
            named = ", ".join(_named(view, slot, word) for word in given)
            named = by_type(view.components, given) if slot.kind == "aircraft" and len(given) > 2 else named
            words += [_SPELT_OUT.get(slot.keyword, slot.keyword), "" if slot.kind == "flag" else named]
    return fitted(" ".join(filter(None, words)))


def choice_label(view: View, choice: Choice) -> str:
    """For a button that begins an order, or adds one word to it."""
    slot = choice.slot
    if slot is None:
        return verb_label(view, choice.draft.kind)
    if slot.kind == "flag":
        return fitted(capital(slot.description))
    label = _named(view, slot, choice.word)
    if slot.kind == "unit" and (unit := view.units.get(str(choice.word))) and not unit.counter.ship:
        label += f" {values(unit)}" if unit.counter.ground else f" ({values(unit)})"
    if slot.kind == "aircraft" and (plane := planes(view).get(str(choice.word))):
        label += f" ({ratings(plane)}{', reduced' * plane.reduced}, {base_title(view.components, plane.base)})"
    if slot.kind == "target" and (marker := level(view, str(choice.word))):
        label += f", {MARKERS[marker]}"
    # Optional slots are offered side by side, so each says which it is.
    if slot.keyword and (slot.optional or slot.kind == "number"):
        label = f"{_SPELT_OUT.get(slot.keyword, slot.keyword)} {label}"
    return fitted(capital(label))


def order_help(kind: type[Order]) -> list[Span]:
    lines: list[Line] = [[Bold(kind.tag), f": {kind.summary}."]]
    if kind.grammar:
        lines.append([Code(" ".join([kind.tag, *map(_usage, kind.grammar)]))])
        lines += (f"  {_placeholder(slot)}: {slot.description}" for slot in kind.grammar)
        lines.append(["For example: ", Code(kind.example)])
    if kind.synonyms:
        lines.append(f"Also typed as {', '.join(kind.synonyms)}.")
    return spans(lines)


def pattern(kind: type[Order]) -> str:
    """The least that has to be typed: `move UNIT… to PLACE`."""
    return " ".join([kind.tag, *(_placeholder(slot) for slot in kind.grammar if not slot.optional)])


def verb_label(view: View, kind: type[Order]) -> str:
    if kind is Done and isinstance(view.decision, advanced.Commitment) and markers(view, view.decision.side):
        return "Seal these markers"
    if kind is Done:
        return _DONE.get(type(view.decision), "Done") if view.decision else "Done"
    if kind is Auto and view.decision and type(view.decision) in _AUTO:
        return _AUTO[type(view.decision)]
    if kind is Auto:
        return "Default placement" if view.turn else "Default set-up"
    return _BARE[kind] if kind in _BARE and not kind.grammar else capital(_SPELT_OUT.get(kind.tag, kind.tag))


def _named(view: View, slot: Slot, word: Word) -> str:
    if slot.kind == "target":
        return target_name(view.components, str(word)).removeprefix("the ")
    if slot.name == "submarine" and view.side and (marker := numbered(view, view.side, int(word))) and marker.boat:
        return f"{word} ({marker.boat.name})"
    if slot.name in ("marker", "enemy") and slot.kind == "number" and view.side:
        whose = markers(view, view.side if slot.name == "marker" else view.enemy(view.side))
        if counter_air := next((each for each in whose if str(each.number) == str(word)), None):
            return counter_air.label
    if slot.name == "base":
        return base_title(view.components, str(word))
    if slot.name == "nation" and str(word).upper() in view.components.nations:
        return view.components.nations[str(word).upper()].name
    return view.name(str(word)) if slot.kind in ("unit", "place") else _SPELT_OUT.get(str(word), str(word))


def fitted(label: str) -> str:
    return label if len(label) <= LONGEST_LABEL else f"{label[: LONGEST_LABEL - 1].rstrip(', ')}…"


def _placeholder(slot: Slot) -> str:
    if slot.kind == "flag":
        return slot.keyword
    noun = {"number": "N", "word": slot.name.upper()}.get(slot.kind, slot.kind.upper())
    return f"{slot.keyword} {noun}{'…' * slot.many}".strip()


def _usage(slot: Slot) -> str:
    return f"[{_placeholder(slot)}]" if slot.optional else _placeholder(slot)
