"""A proving ground for combat: a bare plain, and counters whose values stay put when the estimates are revised.

         4708
    4608      4808
4509     4709     4909       4710 is the hex that is attacked. Each column is half a hex off the next,
    4609      4809           and the outer ring is two hexes from it.
4510    [4710]    4910
    4610      4810
4511     4711     4911
    4611      4811
         4712
"""

import csv
import io
from functools import cache

import scenarios
from engine.forecasts.forecast import forecast
from engine.notation import parse
from engine.series.decisions import Defense
from engine.series.events import BattleFought
from tests.engine.situations import fighting

HEX = "4710"
RING = ("4709", "4809", "4810", "4711", "4610", "4609")
PLAIN = {f"{column}{row:02}" for column in range(44, 51) for row in range(7, 15)}

# Attack, defense, Efficiency and stacking points. A reduced side has half the strengths, rounded up.
VALUES = {
    "173 1/82 2/82 3/82 1/101 2/101 3/25 1/10 2/10 16UK 1/1AUS 11Gds 127/Abn": (3, 4, 7, 1),
    "1/25 2/25": (4, 5, 7, 2),
    "1/7 2/7 3/7 1/4 2/4 2Gurka 2REP": (1, 1, 7, 0.5),
    "3-LAR 1-LAR 13Demi": (2, 2, 7, 1),
    "1ArmBn": (3, 2, 7, 1),
    "44QBH 18aG 14IS 1SaS 3HM 2JA 1/30 2/30 3/30 1UAE 1SA": (2, 2, 4, 1),
    "8Najaf 14IH 19Fajr": (4, 4, 4, 2),
    "1/92 2/92 1/88 37Ind 38Ind 72Ind": (4, 3, 4, 1),
    "3/92 3/88": (16, 8, 7, 1),
    "1/77 2/77 71Ind": (3, 3, 4, 1),
    "25Cdo 35Cdo": (2, 2, 5, 1),
    "1/1IH 2/1IH": (1, 1, 5, 0.5),
}


def _rewritten(name, change):
    reader = csv.DictReader(io.StringIO(scenarios.release()[name]))
    text = io.StringIO()
    writer = csv.DictWriter(text, reader.fieldnames, lineterminator="\n")
    writer.writeheader()
    writer.writerows(filter(None, map(change, reader)))
    return text.getvalue()


def _pinned(row):
    for ids, (attack, defense, efficiency, stacking) in VALUES.items():
        if row["id"] in ids.split():
            row.update(attack=attack, defense=defense, efficiency=efficiency, stacking=stacking)
            if row["steps"] == "2":
                row.update(reduced_attack=(attack + 1) // 2, reduced_defense=(defense + 1) // 2)
                row.update(reduced_efficiency=max(4, efficiency - 1), reduced_stacking=stacking)
    return row


@cache
def ground(features=""):
    """Return the data with the plain cleared, and then these features: `4710:rough 4710:size=city 4710-4709:river`."""
    added = [feature.split(":") for feature in features.split()]

    def painted(row):
        if row["id"] in PLAIN:
            row.update(dict.fromkeys(("place", "size", "port", "air", "air_name", "installation"), ""), terrain="flat")
        for where, what in added:
            if where == row["id"]:
                column, _, value = what.rpartition("=")
                row[column or "terrain"] = value
        return row

    hexsides = _rewritten("hexsides.csv", lambda row: row if PLAIN.isdisjoint((row["a"], row["b"])) else None)
    hexsides += "".join(f"{where.replace('-', ',')},{what},owner\n" for where, what in added if "-" in where)
    files = {"hexes.csv": _rewritten("hexes.csv", painted), "units.csv": _rewritten("units.csv", _pinned)}
    return scenarios.load({**files, "hexsides.csv": hexsides})


def facing(place, features="", **more):
    """Return a combat segment on the proving ground, in the season when rivers flow."""
    return fighting(place, components=ground(features), **{"season": "wet", **more})


def preview(game, order, side="allied"):
    view = game.view(side)
    return next(roll for roll in forecast(view, parse(view, order)) if roll.odds)


def attack_on(target, place, side, game):
    attackers = [id for id, at in place.items() if game.units[id].side == side and game.units[id].counter.combatant]
    return f"attack {target} with {' '.join(attackers)}"


def odds_of(place, features="", side="allied", target=HEX, **more):
    """Return the figures of an attack by all of the side's combat units."""
    game = facing(place, features, side=side, **more)
    return preview(game, attack_on(target, place, side, game), side).odds


def strike(game, order, result, *later, side="allied", defend="defend"):
    """Fight a combat with the first die that brings that result, and then the later rolls."""
    game.rolls(preview(game, order, side).results.index(result), *later).play(side, order)
    if game.decisions and isinstance(game.decisions[0], Defense):
        game.play(game.enemy(side), defend)
    return game


def battle_with(game, order, *rolls, side="allied", defend="defend"):
    game.rolls(*rolls).play(side, order)
    if isinstance(game.decisions[0], Defense):
        game.play(game.enemy(side), defend)
    return game.last(BattleFought)


def under(rule, modifiers):
    return [modifier.amount for modifier in modifiers if modifier.rule == rule]


def steps(game, ids):
    return [game.units[id].steps for id in ids.split()]
