"""A game of release 0.1 goes on at the matching point of the present sequence, with what the new rules remember."""

from collections import Counter

import pytest

import scenarios
from bot.storage.carrying.states import GONE_STEPS
from engine.core.state import Run
from engine.series.ground.zones import FirstMovement
from engine.series.sequence import Phase
from engine.series.state import Assaults, Fighting
from tests.bot.formats.saved import manifest, named_steps

DATABASES = ("standard", "advanced", "variants")
NEW_STEPS = (
    "hex-control", "adjust-levels", "missile-impacts", "missile-results", "weasel-missions", "strike-missions",
    "naval-bombardment", "hq-strikes", "artillery-strikes", "aerial-mining", "track-losses", "ship-retreats",
    "fire-salvoes", "rebase-aircraft", "deliberate-damage", "remove-chemicals", "end-emergency-supply", "recover-guns",
    "repair-ships", "repairs", "opening-weather", "stationing", "naval-detection",
)  # fmt: skip
# These come after each combat segment now.
SURFACE_COMBAT = ("boat-sorties", "submarine-sortie", "drone-boats", "surface-combat", "submarine-attacks")
# A mission's own steps take their place.
GUNFIRE = ("sam-fire", "aaa-fire")


def left_out(game):
    return {step.name: step.played for step in game.agenda if isinstance(step, Phase) and step.played}


@pytest.mark.parametrize("database", DATABASES)
def test_every_step_that_was_owed_is_still_owed_once(database, carried):
    for channel in (game["channel"] for game in manifest(database)["games"]):
        old, game = carried(database, channel)
        owed = Counter((step["name"], step["side"]) for step in old["agenda"] if step["tag"] == "run")
        now = Counter((step.name, step.side) for step in game.agenda if isinstance(step, Run))
        if ("missile-strikes", "") in now:
            now -= Counter([("missile-strikes", "")])
            now += Counter(("missile-strikes", side) for side in game.scenario.sides)
        if "strike" in game.phase.lower():
            # The exchange that is under way, or the non-Allied side's step, has the Allies' turn in it.
            owed -= Counter([("nuclear-strikes", "allied")])
        else:
            # Markers wait for the strike phase's rolls.
            owed -= Counter([("collateral-damage", "")]) - now
        if any(step["tag"] == "collateral" for step in old["agenda"]):
            owed += Counter([("collateral-damage", "")])
        assert {name for name, _ in owed - now} <= {*GONE_STEPS, *SURFACE_COMBAT, *GUNFIRE}, channel
        assert {name for name, _ in now - owed} <= {*NEW_STEPS}, channel
        phases = [step["name"] for step in old["agenda"] if step["tag"] == "phase"]
        assert [step.name for step in game.agenda if isinstance(step, Phase)] == phases, channel


def test_the_rest_of_a_phase_is_played_in_the_new_order(carried):
    _, game = carried("standard", "conversion-1")
    assert named_steps(game) == [
        "detect-missiles allied",
        "air-superiority",
        "strikes allied",
        "sea-denial non-allied",
        "sea-control",
        "clear-mines allied",
        "end-phase",
    ]


def test_a_step_that_now_comes_later_in_the_phase_is_not_played_again(carried):
    _, game = carried("standard", "strikes-1")
    assert named_steps(game) == ["clear-mines allied", "end-phase"]


def test_a_step_that_has_moved_to_a_later_phase_is_played_there_unless_it_has_been(carried):
    assert left_out(carried("standard", "strikes-1")[1]) == {}
    assert left_out(carried("standard", "submarine-sortie-1")[1]) == {
        "Initiative movement and combat": ("submarine-sortie",),
        "Basic movement and combat": ("submarine-sortie",),
    }
    assert "submarine-sortie non-allied" not in named_steps(carried("standard", "movement-11")[1])


def test_a_new_step_ahead_is_played_and_one_that_has_gone_is_not(carried):
    _, game = carried("standard", "replacements-1")
    assert named_steps(game) == ["arrivals allied", "replacements allied", "adjust-levels", "end-phase"]


def test_zones_of_control_know_whether_the_first_movement_segment_is_over(carried):
    over = [carried("standard", each)[1].get(FirstMovement).over for each in ("strikes-1", "movement-1", "defense-1")]
    assert over == [False, False, True]


def test_a_battle_for_a_beach_ends_with_the_choice_of_a_beachhead(carried):
    def make_it_a_landing(state):
        corners = {corner["tag"]: corner for corner in state["corners"]}
        fought = corners["fighting"]["battle"]
        targets = dict.fromkeys(fought["attacker"]["units"], fought["target"])
        corners["assaults"] = {"tag": "assaults", "targets": targets}
        load_amph(state, "gulf-inshore")
        state["corners"] = list(corners.values())

    _, game = carried("standard", "defense-1", make_it_a_landing)
    fought = game.get(Fighting).battle
    assert fought.amphibious == fought.attacker.units
    titles = [step.title for step in reversed(game.agenda)]
    assert titles[titles.index("end-battle") + 1] == "offer-beachhead"


def load_amph(state, place):
    """Put all of the Allies' ground units aboard AMPH1, in that place."""
    counters = scenarios.load().counters
    for piece in state["pieces"]:
        counter = counters[piece["id"]]
        if piece["id"] == "AMPH1":
            piece["at"] = place
        elif counter.ground and counter.nation == "US":
            piece["at"] = "AMPH1"


def test_marines_who_are_inshore_can_assault_in_the_segment_under_way(carried):
    _, game = carried("standard", "movement-1", lambda state: load_amph(state, "gulf-inshore"))
    assert game.get(Assaults).inshore["1/7"] == "gulf-inshore"


def test_a_ship_that_holds_more_than_it_now_can_breaks_no_invariant(carried):
    _, game = carried("standard", "movement-1", lambda state: load_amph(state, "gulf-inshore"))
    assert sum(unit.face.stacking for unit in game.at("AMPH1")) > 4
    assert game.audit() == []
