"""A doctrine in words. Each instruction is written so that typing it gives it again."""

from engine.core.ruleset import Gather, Value
from engine.core.view import View
from engine.iran.state import MISSILE_POINTS, coast_side
from engine.players.doctrine.instructions import SORTIE_LEVELS, VOCABULARIES, Doctrine, Instruction, Preset
from engine.series.naval.control import ships
from engine.series.state import Seas

_TARGETS = {"troops": "troops", "any": "any ship"}
# The sentences on what a preset does on land. The first is on defense.
USUAL_HABITS: Value[Preset, list[str]] = Value()
# Sentences on what a preset does with the decisions that an option adds.
MORE_HABITS: Gather[None, str] = Gather()
SORTIES_COST_A_THREAT: Value[None, bool] = Value()


def words_for(told: Instruction) -> str:
    at = f" at {told.place}" if told.place else ""
    unit = f" {told.unit}" if told.unit else ""
    match told.verb:
        case "hold" | "yield":
            return f"{told.verb} {told.place or (f'with {told.unit}' if told.unit else 'everywhere')}"
        case "spend" | "keep":
            return f"{told.verb} {told.number} air{at}"
        case "support":
            return f"{'no' if told.word == 'none' else 'use'} support{at}"
        case "lead" | "protect" | "sacrifice":
            return f"{told.verb}{unit}{at}"
        case "retreat" | "toward":
            origin = f" from {told.place}" if told.place else ""
            return f"retreat{unit}{origin} {'to' if told.verb == 'retreat' else 'toward'} {told.word}"
        case "refuge":
            return f"retreat {told.unit or 'ships'}{f' from {told.place}' if told.place else ''} to {told.word}"
        case "base":
            return f"{told.unit} {told.word}s{at}" if told.unit else f"helicopters {told.word}{at}"
        case "sweep":
            return f"sweep {told.place} first"
        case "sortie":
            who = f"{told.word} " if told.word else ""
            level = SORTIE_LEVELS[told.number]
            return (
                f"no {told.word or 'sorties'}"
                if level == "none"
                else f"{who}sortie against {told.unit or _TARGETS[level]}"
            )
        case "fire":
            return "no missiles" if told.word == "none" else f"fire at {_TARGETS[told.word]}"
        case "reserve":
            return f"keep {told.number} missiles"
        case "restore":
            return "no replacements" if told.word == "none" else f"restore{unit} first"
        case "ask" if told.number:
            return f"ask me when odds are {told.number}:1 or worse{at}"
        case "ask" | "answer":
            verb = "ask me about" if told.verb == "ask" else "answer"
            return f"{verb} {told.word or 'everything'}{at}{f' for{unit}' if unit else ''}"
        case "pass":
            return f"pass {told.word}"
    return next(filter(None, (each.words(told, at) for each in VOCABULARIES)))


def describe(view: View, doctrine: Doctrine) -> tuple[list[str], list[str]]:
    """Return what the preset will do and spend for this view's side, a sentence each, and its own instructions."""
    habits = doctrine.habits
    own = [words_for(told) for told in doctrine.instructions]
    if not habits.answers:
        return ["You are asked everything, unless an instruction says 'answer' or 'pass'."], own
    points = f"up to {habits.air_elsewhere}" if habits.air_elsewhere else "no Air Points"
    elsewhere = f"{points}, {'with' if habits.support_elsewhere else 'and no'} support"
    lines = [
        f"Defense: the most efficient unit leads. At an objective it spends up to {habits.air_at_objectives} Air "
        f"Points, with any support in range; elsewhere {elsewhere}.",
        "Losses: the weakest units lose first.",
        f"Retreats: it {'tries to stand where it can, else retreats' if habits.stands else 'retreats'} away from enemy "
        "zones, onto an objective or friends.",
        "Clearing: the most efficient unit leads.",
        "Replacements: it restores the strongest units, then rebuilds.",
    ]
    lines = USUAL_HABITS(view, habits, lines)
    if any(unit.counter.helicopter and unit.side == view.side for unit in view.units.values()):
        lines.append("Helicopters: they flee an overrun base, to the nearest that is safe.")
    if any(ship.side == view.side for ship in ships(view)):
        lines.append("Ships: they retreat to a sea box if they can, else to a port or a sea hex.")
    if view.side == view.allied and view.get(Seas).mines:
        lines.append("Mines: it sweeps the Strait first, then where a ship can help.")
    if view.side == coast_side(view):
        others = "first, then other ships" if habits.sorties_at == "any" else "only"
        cost = " Each submarine sortie costs a Threat." if SORTIES_COST_A_THREAT(view, None, True) else ""
        lines.append(f"Sorties: boats and submarines attack troop ships {others}.{cost}")
        if any(allocation.track == MISSILE_POINTS for allocation in view.scenario.allocations):
            control = f", and one at each sea control roll in doubt while it has over {habits.missile_reserve}"
            spends = habits.missile_reserve < view.components.tracks[MISSILE_POINTS].most
            lines.append(f"Missiles: it fires at troops at sea{control * spends}. Firing reveals a marker.")
    lines += MORE_HABITS(view, None)
    lines.append("It answers only when the other side would have to wait, and never gives up a segment of yours.")
    if view.scenario.advanced:
        lines.append(
            "Air and missile strikes, special forces and demolition wait for you unless you say otherwise. "
            "It never uses nuclear weapons."
        )
    return lines, own
