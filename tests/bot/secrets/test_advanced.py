"""Twin games of the Advanced Game, which differ only in a secret, look the same to everyone else."""

import pytest

from engine.core.orders import Done
from engine.players.doctrine import PRESETS
from engine.players.simple import passive_order
from tests.bot.twins import EAST, FIRST, SWAPPED, WEST, Twins, at_once, owed, undrawn
from tests.positions import advanced

pytestmark = pytest.mark.usefixtures("no_faults")

LOOKS = ("units air", "units targets", "units damage", "log events 1-999", "plan", "map air", "as non-allied log")


@pytest.fixture(autouse=True)
def nothing_is_delegated(monkeypatch):
    monkeypatch.setitem(PRESETS, "default", PRESETS["off"])


@pytest.mark.rule("GSR 17.2.1.1")
async def test_intervention_levels_show_in_nothing_until_both_have_chosen(tmp_path):
    async with Twins(tmp_path, "bob", "levels") as twins:
        await twins.begin("tactical-surprise", "intervention")
        with undrawn():
            await twins.choose(["intervene ru 4"], ["hint", "done"])
            await twins.pry([*LOOKS, "intervene ru 1", "undo"], ["intervene "], ["map"])
            opened = [(await room.do("ann", "done")).text("#table") for room in twins.rooms]
    assert ["Russia is at Intervention Level 4" in text for text in opened] == [True, False]


@pytest.mark.rule("GSR 5.5.3.3.2", "GSR 5.5.3.5.3")
async def test_markers_and_committed_fighters_show_in_nothing_until_they_are_opened(tmp_path):
    differing, real = sorted(FIRST ^ SWAPPED), EAST[0]
    unknown = f"{differing[0]}-ssm"
    tries = [*LOOKS, *(f"odds {verb} {unknown}" for verb in ("listen", "recon", "raid", "cruise on"))]
    async with Twins(tmp_path, "bob", "markers") as twins:
        await twins.begin("tactical-surprise sr-29.2.2", "missile-placement")
        with undrawn():
            await twins.choose(at_once(FIRST), at_once(SWAPPED))
            await twins.play(owed("missile-strikes", "non-allied"), passive_order)
            assert "fires at SAG1" in (await twins.say("bob", f"fire {real} at SAG1")).text("#table")
            await twins.play(owed("listening", "allied"), passive_order)
            assert (await twins.say("ann", f"listen {WEST[0]}-ssm {WEST[5]}-ssm"))["ok"]
            await twins.pry(tries, ["listen "])
            assert (await twins.say("ann", "done"))["ok"]
            await twins.play(owed("special-operations", "allied"), lambda view, rng: Done())
            assert (await twins.say("ann", f"recon {unknown}"))["ok"]
            await twins.say("ann", "hint")
            await twins.say("ann", "undo")
            await twins.play(lambda game: game.decisions[0].tag == "commitment", passive_order)
            await twins.choose(["commit F-14/1 F-14/2"], ["done"])
            await twins.pry([*tries, "odds commit F-22/1"], ["commit "], ["map"])
            opened = [(await room.do("ann", "done")).text("#table") for room in twins.rooms]
    assert ["F-14/1 and F-14/2 to the Air Superiority Box" in text for text in opened] == [True, False]


@pytest.mark.rule("GSR 5.5.3.3.2")
@pytest.mark.parametrize(
    ("step", "orders"),
    [("electronic-detection", ["listen 2105-ssm"]), ("special-operations", ["recon 2105-ssm", "done"])],
)
def test_a_search_that_fails_tells_nothing(step, orders):
    games = [advanced(missiles={"2105": real, "2106": not real}, at=step).rolls(9, 0) for real in (True, False)]
    first, second = (game.play("allied", *orders) for game in games)
    assert first == second != []
    assert games[0].view("allied").corners == games[1].view("allied").corners


@pytest.mark.rule("GSR 5.5.3.5.3")
def test_iran_is_asked_to_fire_whether_or_not_a_marker_in_range_is_real():
    setting = {"place": {"SAG1": "gulf-sea"}, "detected": ["SAG1"], "at": "missile-strikes", "side": "non-allied"}
    tracks = {("ballistic-missiles", "non-allied"): 0}
    games = [advanced(missiles={"2105": real, "3611": not real}, tracks=tracks, **setting) for real in (True, False)]
    assert games[0].decisions == games[1].decisions != ()
