"""No preview of an Advanced order differs from its result."""

from collections import Counter
from fractions import Fraction

import pytest

from engine import resume
from engine.advanced import events, orders
from engine.advanced.air.events import AircraftHit, ShotFired
from engine.advanced.air.fights.odds import SHOTS
from engine.advanced.air.mission_events import DefenseRolled, Press, Pressing
from engine.advanced.air.odds import GUNFIRE, SIGHTINGS
from engine.advanced.air.orders import Intercept, Pair, Scramble
from engine.advanced.damage.orders import Demolish
from engine.advanced.naval.orders import Engage, Gauntlet
from engine.advanced.nuclear.orders import Nuke
from engine.advanced.odds import FINDINGS
from engine.advanced.strikes.events import StrikeRolled
from engine.advanced.strikes.odds import fate
from engine.advanced.strikes.orders import Airstrike, Ballistic, Bombard, Cruise
from engine.advanced.supply.orders import Resupply
from engine.advanced.targets import known
from engine.components.charts import CombatResult
from engine.core.dice import Dice
from engine.core.orders import Done
from engine.forecasts import forecast, is_rolled_for, unused, when_asked_for
from engine.iran.orders import Fire, Sortie
from engine.series import events as series
from engine.series.orders import Attack, Defend, Drop, Sail
from tests.positions import advanced

ALLIED, IRAN = "allied", "non-allied"
EAGLES = ("F-15E/1", "F-15E/2")
FRONT = {"173": "2409", "44QBH": "2410", "AH-64/82": "2310", "HQ-82": "2409", "1/82": "2409"}
FLEET = {"place": {"SAG1": "gulf-sea"}, "detected": ["SAG1", "2410"], "side": IRAN}
DUEL = {"detected": ["SAG-PRC"], "tracks": {("submarine-threat", IRAN): 0}}
ALOFT = {"F-15C/1": "superiority", "F-14/1": "superiority"}
CASES = {
    "airbase": (Airstrike("bushehr-airbase", (*EAGLES, "F-16CJ/1")), {"air": [*EAGLES, "F-16CJ/1"]}),
    "weasel": (Airstrike("iran-sams", ("F-16CJ/1",)), {"air": ["F-16CJ/1"], "weather": "overcast"}),
    "unit": (Airstrike("44QBH", EAGLES), {"air": EAGLES, "place": FRONT, "strikes": {"44QBH": 1}}),
    "roads": (Airstrike("2409-roads", ("F-16/1",)), {"air": ["F-16/1"]}),
    "helicopter": (Bombard("44QBH", "AH-64/82"), {"place": FRONT}),
    "hq": (Bombard("44QBH", "HQ-82"), {"at": "hq-strikes", "place": FRONT}),
    "ballistic": (Ballistic("dhafra-airbase"), {"at": "missile-strikes", "side": IRAN}),
    "cruise": (Cruise("iran-detection"), {"at": "missile-strikes", "place": {"SAG1": "gulf-sea"}}),
    "ssm": (Fire("2410", "SAG1"), {"at": "missile-strikes", "missiles": {"2410": True}, **FLEET}),
    "submarine": (Sortie("SAG1"), {"at": "submarine-sortie", **FLEET}),
    "boats": (Sortie("SAG1"), {**FLEET, "at": "boat-sorties", "place": {"SAG1": "2211"}}),
    "engage": (
        Engage("SAG-PRC", "SAG1"),
        {"at": "surface-combat", "place": {"SAG1": "indian-ocean", "SAG-PRC": "indian-ocean"}, **DUEL},
    ),
    "bombardment": (Bombard("44QBH", "SAG1"), {"at": "naval-bombardment", "place": {**FRONT, "SAG1": "2411"}}),
    "raid": (orders.Raid("bushehr-airbase"), {"at": "special-operations"}),
    "mark": (orders.Mark("bushehr-airbase"), {"at": "special-operations"}),
    "recon": (orders.Recon("2410-ssm"), {"at": "special-operations", "missiles": {"2410": True}}),
    "listen": (orders.Listen(("HQ-23",)), {"at": "electronic-detection", "place": {"HQ-23": "2410"}}),
    "resupply": (Resupply(("173",)), {"at": "supply", "place": {"173": "3003"}}),
    "demolish": (Demolish("2507-port"), {"at": "deliberate-damage", "side": IRAN, "place": {"173": "2606"}}),
    "pair": (
        Pair("F-14/1", "F-15C/1"),
        {"at": "air-combat", "air": {**ALOFT, "F-4/1": "superiority"}, "side": IRAN},
    ),
    "drop": (Drop(("173",), "2409"), {"at": "basic-movement", "place": {"173": "uae"}}),
    "guns": (Attack("2410", ("173", "1/82"), support=("HQ-82",)), {"at": "basic-combat", "place": FRONT}),
    "attack": (
        Attack("2410", ("173", "1/82"), air=1, support=("AH-64/82", "HQ-82")),
        {"at": "basic-combat", "place": FRONT, "air": ["A-10/1"]},
    ),
}


def staged(name):
    order, setting = CASES[name]
    side = setting.get("side", ALLIED)
    return advanced(**{"at": "air-strikes", "control": {"2310": ALLIED}, **setting}), side, order


def played(table, side, order, seed):
    game = resume(table.components, table.state, table.ledger, Dice(str(seed)))
    happened = [notice.event for notice in game.play(side, order).notices]
    declared = isinstance(order, Engage | Airstrike | Bombard | Ballistic | Cruise | Fire)
    # The odds suppose that what is hit goes on, and that what is aborted turns back.
    while declared and (owed := game.view(side).decision):
        reply = Press() if isinstance(owed, Pressing) and owed.hit else Done()
        if not isinstance(owed, Pressing) and owed != table.view(side).decision:
            break
        happened += [notice.event for notice in game.play(side, reply).notices]
    while isinstance(order, Attack | orders.Raid | orders.Mark | orders.Recon) and game.decisions:
        tag = game.decisions[0].tag
        if tag not in ("defense", "special-operations"):
            break
        reply = Defend() if tag == "defense" else Done()
        happened += [notice.event for notice in game.play(game.waiting[0], reply).notices]
    while isinstance(order, Pair) and game.decisions:
        happened += [notice.event for notice in game.play(game.waiting[0], Done()).notices]
    return game, happened


def as_it_fell(event):
    """Words from the title of its preview, and the results that a preview might call it."""
    match event:
        case DefenseRolled(stage="detection"):
            return ("Detection", event.column), [SIGHTINGS[event.result]]
        case DefenseRolled(result=result):
            words = [GUNFIRE[result], f"{result} less support", *["shot down"] * (result in ("X", "A"))]
            words += ["turned back"] if event.effect == "aborted" else ["no effect"] if event.effect == "none" else []
            guns = "Close-in guns" if event.naval and event.stage == "aaa" else event.stage.upper()
            return (guns, event.column), words
        case StrikeRolled() | events.OperationRolled():
            return (f"column {event.column}",), [FINDINGS[event.result]]
        case ShotFired():
            return (f"{event.round.capitalize()}: {event.firer}", event.column), [SHOTS[event.result]]
        case series.Tested():
            return (event.what,), [event.result]
        case series.ParadropRolled():
            return ("dropping",), [f"Strike {event.marker}" if event.marker else "lands whole"]
        case series.BattleFought(spared=False, reprieved=False):
            return ("Attack on",), [str(event.result)]
    return None


@pytest.mark.parametrize("name", CASES)
def test_each_roll_is_as_previewed_until_the_air_defenses_change_the_mission(name):
    table, side, order = staged(name)
    previews, compared = forecast(table.view(side), order), Counter()
    assert is_rolled_for(table.view(side), order)
    assert all(sum(preview.chances.values()) == 1 for preview in previews)
    for seed in range(15):
        for event in played(table, side, order, seed)[1]:
            if fell := as_it_fell(event):
                alike = [p for p in previews if p.results and all(word in p.title for word in fell[0])]
                same = [p for p in alike if p.modifiers == event.roll.modifiers]
                assert any(p.results[event.roll.value] in fell[1] for p in same), (event, previews)
                compared[event.tag] += 1
            if isinstance(event, DefenseRolled) and event.stage != "detection" and event.result:
                break
            if isinstance(event, AircraftHit):
                break
    assert compared if name == "attack" else set(compared) - {"defense-rolled"}


@pytest.mark.parametrize("name", ["airbase", "unit", "helicopter", "cruise", "ssm", "raid"])
def test_the_overall_chances_are_those_of_seeded_games(name):
    table, side, order = staged(name)
    target, games = known(table.game, getattr(order, "target", "SAG1")), 100
    (overall,) = (p for p in forecast(table.view(side), order) if p.title.lower() == f"{target.name}, all told".lower())
    seen = Counter(fate(table.game, played(table, side, order, seed)[0], target) for seed in range(games))
    assert_like(seen, overall.chances)


def test_so_are_those_of_an_attack_whose_support_is_fired_on():
    table, side, order = staged("attack")
    fought = (
        e for seed in range(60) for e in played(table, side, order, seed)[1] if isinstance(e, series.BattleFought)
    )
    taken = (
        CombatResult(e.result.attacker - e.spared, e.result.defender - e.reprieved, e.result.retreat) for e in fought
    )
    seen = Counter(map(str, taken))
    assert_like(seen, forecast(table.view(side), order)[-1].chances)


def assert_like(seen, chances):
    assert seen.keys() <= chances.keys()
    for outcome, chance in chances.items():
        assert abs(seen[outcome] / seen.total() - chance) <= 3.5 * (chance * (1 - chance) / seen.total()) ** 0.5 + 0.01


def tenths(**chances):
    return {name.replace("_", " "): Fraction(chance, 10) for name, chance in chances.items()}


@pytest.mark.rule("GSR 6.4")
def test_a_ballistic_missile_on_a_struck_airbase_under_thaad():
    # Column H at +1: any result on 0 to 4, which is the third level.
    table = advanced(at="missile-strikes", side=IRAN, strikes={"dhafra-airbase": 2})
    assert forecast(table.view(IRAN), Ballistic("dhafra-airbase"))[-1].chances == tenths(destroyed=5, no_change=5)


@pytest.mark.rule("GSR 14.3.4")
def test_the_allies_roll_again_for_a_weapon_that_fails():
    view = when_asked_for(advanced(at=None).view(ALLIED), Nuke)
    (yields,) = forecast(view, Nuke("bushehr-airbase", True))
    assert yields.chances == {"full yield": Fraction(95, 100), "it fails": Fraction(5, 100)}


def test_any_two_air_units_can_be_tried_against_each_other_before_they_are_committed():
    # Neither has missiles. They dogfight in the even column, the A-10 at -1 and the Su-22 at +1.
    view = when_asked_for(advanced(at=None, air=["A-10/2", "Su-22/1"]).view(ALLIED), Pair)
    *_, theirs, own = forecast(view, Pair("A-10/2", "Su-22/1"))
    # A step leaves either with no air combat rating, so that it goes home.
    hurt = {"damaged, and turns back": Fraction(4, 10), "turns back": Fraction(2, 10)}
    assert theirs.chances == {"destroyed": Fraction(1, 10), **hurt, "unharmed": Fraction(3, 10)}
    assert own.chances == {**hurt, "damaged, and turns back": Fraction(3, 10), "unharmed": Fraction(5, 10)}


def test_an_interceptor_meets_the_escort_first():
    table = advanced(at="air-strikes", air={"F-15E/1": "", **ALOFT}, rolls=[0])
    order = Airstrike("bushehr-airbase", ("F-15E/1",), ("F-15C/1",))
    assert "1 that could intercept" in forecast(table.view(ALLIED), order)[0].notes[0]
    table.game.play(ALLIED, order)
    assert isinstance(table.decisions[0], Scramble)
    titles = [preview.title for preview in forecast(table.view(IRAN), Intercept(("F-14/1",)))]
    assert titles[-2:] == ["F-15C/1, all told", "F-14/1, all told"]


def test_a_contested_voyage_may_be_pressed_on_with():
    table = advanced(at="basic-movement", place={"SAG1": "oman-sea"}, sea={"gulf-sea": IRAN}, mines={"strait": (2, 2)})
    (voyage,) = forecast(table.view(ALLIED), order := Sail(("SAG1",), "gulf-sea"))
    table.rolls(9).game.play(ALLIED, order)
    (decision,) = table.decisions
    assert isinstance(decision, Gauntlet)
    assert voyage.results[9] == f"turns back, or sails on with Strike {decision.level}"


@pytest.mark.parametrize(
    ("step", "warning"),
    [
        ("air-strikes", "Air units that are ready to strike: 2 F-15E."),
        ("missile-strikes", "Missile points in hand, with something to fire at: 16 cruise."),
        ("special-operations", "Special forces without a mission: 4 US and 2 IS."),
    ],
)
def test_ending_a_decision_warns_of_what_is_unused(step, warning):
    table = advanced(at=step, air=[*EAGLES, "F-15C/1"], place={"SAG1": "gulf-sea"}, boxes=(), basing=["uae"])
    assert unused(table.view(ALLIED)) == [warning]
