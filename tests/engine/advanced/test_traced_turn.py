"""The set-up and first turn of Tactical Surprise, roll by roll. docs/advanced.md shows the same turn.

Each roll is (die, modified roll, column, result), worked out from the charts. A roll against a number has that
number for its column.
"""

import re
from pathlib import Path

import pytest

from engine.advanced.targets import level
from engine.core.state import ELIMINATED
from engine.series import events
from engine.series.state import Conditions
from tests.positions import opening

PAGE = Path(__file__).parents[3] / "docs" / "advanced.md"
SIDES = {"Allies": "allied", "Iran": "non-allied"}
TURN = [
    ("Allies", "intervene fr 1"),
    ("Iran", "done"),
    ("Allies", "pressure uae vp 6; pressure uae vp 5; done", (4, -2, 0, "it agrees"), (3, -2, 0, "it agrees")),
    ("Allies", "auto; done"),
    ("Iran", "weather dry clear; auto; auto; done", (9, 7, "", ""), (7, 5, "", "area"), (9, 7, "", ""), (9, 7, "", "")),
    (
        "Iran",
        "ballistic on dhafra-airbase; ballistic on minhad-airbase; done",
        (2, 4, "H", "1"),
        (7, 8, "H", ""),
        (5, 5, "helicopter 1", ""),
        (5, 5, "airbase 1", ""),
    ),
    # Detection and special forces.
    ("Iran", "done"),
    ("Allies", "listen HQ-MoM; done", (3, 3, 4, "it is detected")),
    (
        "Allies",
        "raid iran-sams; mark 2706-airbase; done",
        (1, 2, "track", "1"),
        (7, 6, 6, "they get away"),
        (3, 3, "targeting", "T"),
        (9, 7, 6, "they are lost"),
    ),
    # Air and naval.
    ("Allies", "pick Mirage-UAE/1; commit F-22/1 F-15C/1 FA-18E/1 FA-18E/2"),
    ("Iran", "commit F-14/1 MiG-29/1 MiG-29/2; pair F-14/1 with FA-18E/2; pair MiG-29/1 with FA-18E/1"),
    ("Allies", "pair F-22/1 with MiG-29/2; done; done", (7, 8, "even", ""), (1, 1, "up 2", "X")),
    ("Iran", "done", (6, 7, "even", ""), (1, 1, "even", "DA"), (8, 9, "even", ""), (6, 6, "even", "")),
    ("Allies", "done"),
    ("Iran", "done; done", (9, 9, "even", ""), (6, 4, "even", "D"), (3, 6, "", "allied"), (4, 1, "", "non-allied")),
    ("Iran", "raid dhafra-airbase; done", (4, 5, "B", ""), (6, 7, 6, "they are lost")),
    # First strike.
    ("Iran", "done"),
    ("Allies", "cruise on iran-detection with SAG1; done", (3, 3, "B", "1")),
    ("Iran", "done"),
    ("Allies", "airstrike on iran-sams with F-16CJ/1"),
    ("Allies", "airstrike on 2706-airbase with F-15E/1 F-15E/3 escort F-15C/1"),
    (
        "Allies",
        "airstrike on 1/23 with B-52/1; done",
        (5, 6, "5", ""),
        (3, 1, "D", "1"),
        (2, 1, "5", "ED"),
        (8, 7, "5", ""),
    ),
    ("Iran", "intercept with MiG-29/1", (3, 3, "up 3", "DA")),
    (
        "Allies",
        "done",
        (8, 7, "5", ""),
        (6, 2, "G", "2"),
        (7, 6, "5", ""),
        (8, 4, "G", "1"),
        (6, 4, "G", "1"),
        (8, 8, "2", ""),
        (0, 0, "helicopter X", "Elim"),
        (5, 5, "helicopter X", ""),
        (3, 3, "airbase X", "Air AmPt"),
    ),
    ("Iran", "pick F-7/1; fly AH-1/2 to 2507; done; done"),
    # Initiative movement and combat.
    ("Allies", "drop 1/82 2/82 on 2509; done", (8, 7, "5", ""), (2, 2, "", ""), (6, 6, "", ""), (7, 6, "2", "")),
    ("Allies", "attack 2608 with 1/82 2/82 cas A-10/2"),
    ("Iran", "defend", (7, 6, "5", ""), (8, 8, "2", ""), (7, 4, 13, "-/2R")),
    ("Allies", "advance 1/82"),
    ("Iran", "done"),
    ("Allies", "done"),
    ("Iran", "move 44QBH to 2409; done; done"),
    # Second strike and supply.
    ("Iran", "done"),
    ("Allies", "done"),
    ("Iran", "done"),
    ("Allies", "done"),
    ("Iran", "done; done; done"),
    # The rest of the turn.
    ("Allies", "done; done"),
    ("Iran", "done; done", (1, 1, 5, "the Ready Box"), (7, 7, 5, "the Flown Box"), (1, 1, 1, "the Ready Box")),
    ("Allies", "done"),
    ("Iran", "done; done; repair iran-sams; repair 2706-airbase; done"),
    ("Allies", "done; done"),
    ("Iran", "done", (6, 5, "", "clear")),
]


def reading(event):
    """An event's roll, in the form that TURN has it."""
    column, result = getattr(event, "column", "").removeprefix("value "), getattr(event, "result", "")
    match event:
        case events.Tested():
            column = event.most
        case events.BattleFought():
            losses = (event.result.attacker or "-", event.result.defender or "-", "R" * event.result.retreat)
            column, result = event.odds.column, "{}/{}{}".format(*losses)
        case events.SeaControlRolled():
            result = event.control
        case events.WeatherSet():
            result = event.weather
    return event.roll.value, event.roll.total, column, result


@pytest.mark.rule("GSR 17.7", "SR 3.0")
def test_the_turn_goes_as_the_charts_say():
    game = opening("tactical-surprise")
    for side, orders, *rolls in TURN:
        # The pilots are drawn by lot in the set-up, and each draw of 0 takes the best that is left.
        dice = [0] * 18 if orders == "auto; done" else [roll[0] for roll in rolls]
        happened = game.rolls(*dice).play(SIDES[side], *orders.split("; "))
        assert [reading(event) for event in happened if getattr(event, "roll", None)] == rolls, orders
        if orders.startswith("drop"):
            assert (level(game, "1/82"), level(game, "2/82")) == (0, 1)

    assert (game.turn, game.get(Conditions).initiative, game.audit()) == (2, "", [])
    # Two air units, an airbase, a helicopter, a brigade and a town; France, the UAE and eight petroleum facilities.
    points = [game.track("victory-points", side) for side in SIDES.values()]
    assert points == [1 + 1 + 2 + 2 + 1 + 1, 5 + 6 + 5 + 8 * 2]
    assert [game.where(id) for id in ("1/82", "2/82", "1/23", "AH-1/1")] == ["2608", "2509", ELIMINATED, ELIMINATED]
    assert game.track("airmobile-points", "IRI") == 4 - 1
    assert [level(game, id) for id in ("2706-airbase", "dhafra-airbase")] == [2, 0]
    assert [game.plane(id).steps for id in ("MiG-29/1", "MiG-29/2", "F-14/1", "F-7/1")] == [0, 0, 1, 1]
    iran = {"detection": 6 - 1, "sams": 8 - 1 - 1 + 1, "awacs": 1, "ballistic-missiles": 33, "submarine-threat": 4}
    assert {track: game.track(track, "non-allied") for track in iran} == iran
    assert [game.track("sof", nation) for nation in ("US", "IRI")] == [4 - 1 + 1, 5 - 1]
    # The schedule brings Iran 3 Supply Points and the US 4, and France adds 1.
    assert [game.track("supply-points", nation) for nation in ("IRI", "US")] == [40 + 3 - 4, 26 + 4 + 1]


def test_the_manual_shows_the_same_orders_and_rolls():
    example = PAGE.read_text("utf-8").partition("## A worked turn")[2]
    assert re.findall(r"^(Allies|Iran): +(.*)$", example, re.MULTILINE) == [step[:2] for step in TURN]
    shown = re.findall(r"^\| (\d) \|[^|]*\|[^|]*\| (-?\d+) \|", example, re.MULTILINE)
    assert [(int(die), int(total)) for die, total in shown] == [roll[:2] for step in TURN for roll in step[2:]]
