"""A companion theater alone, and its checklist."""

import re

import pytest

from engine.core.dice import Dice, commitment
from scenarios.checklists import checklist


async def test_a_companion_keeps_the_books_alone_and_its_dice_can_be_checked(war):
    opened = await war.do("ann", "new korea; join allied; join non-allied; start; season autumn; ready")
    assert "I check no move, combat or victory condition" in opened.text("#table")
    played = await war.do("ann", "roll 3; roll -2 attack on Seoul; score allied 7 Kaesong; score allied -2")
    assert "column" in (await war.do("ann", "calc combat odds=3:1 terrain=flat roll=3")).text()
    assert "companion" in (await war.refuse("illegal", "ann", "move 1/82 to 2209")).text()
    await war.refuse("forbidden", "eve", "score allied 50")
    await war.refuse("stale", "ann", "campaign ready korea 0")
    assert "turn 1, clear. Allied 5, non-Allied 0" in (await war.do("ann", "status", channel=None)).text()
    seed = re.search(r"Its seed: (\w+)", (await war.do("ann", "victory allied confirm")).text())[1]
    assert commitment(seed) in opened.text()
    rolls = re.findall(r"Roll #(\d): (\d)", played.text("#table"))
    assert rolls == [(str(number), str(Dice(seed).draw("public", number, 10))) for number in range(1, 5)]


BAD = (
    *("add", "add 0 F-22", "add 99 F-16", "add 9/I", "add <@1> US leg", "add =1+1 US leg", "add 1/82 turn", "frob"),
    *("transfer", "transfer 1/82", "transfer to korea", "transfer 2 to mars", "send cruise to korea", "send"),
    *(
        "score allied 99999 x",
        "score allied -1",
        "roll 99",
        "roll d1",
        "set",
        "set asw -1",
        "set air",
        "sea atlantis",
    ),
    *("box", "box japan strike 7", "base", "like", "like 1/82", "intervene", "intervene US", "intervene US 9"),
    *("approve", "decline 7", "option", "victory", "checklist 99", "sub 1", "leader", "join", "link iran", "hold"),
)


async def test_bad_input_is_explained_and_changes_nothing(war):
    await war.do("ann", "new korea; join allied; join non-allied; start; season fall; ready")
    before = await war.contents()
    for text in BAD:
        answer = await war.say("ann", f"campaign {text}")
        assert (answer["error"] not in (None, "internal"), answer.readers) == (True, {"@ann"}), text
    assert await war.contents() == before


async def test_the_checklist_can_be_ticked_off(war):
    await war.do("ann", "new poland extended buildup; join allied")
    ticked = (await war.do("ann", "checklist 1 3")).text()
    assert re.findall(r"☑ (\d+)", ticked) == ["1", "3"]
    assert (
        "10th Guards Tank Division (SS4 3.5.2.1): Six new units, and a new 1GT HQ in place of the old. They are there"
        in ticked
    )
    assert re.findall(r"☑ (\d+)", (await war.do("ann", "check 1")).text()) == ["3"]


@pytest.mark.rule("SS4 2.12")
async def test_taiwan_drops_its_rules_for_vietnam_when_that_theater_is_played(war):
    await war.gather("taiwan", "vietnam")
    assert "Leave out your game's special rules for Vietnam" in (await war.do("taiwan-a", "checklist")).text()
    assert not says("SS4 2.12", "taiwan")


@pytest.mark.rule("SS4 4.1.8", "SS4 4.14.1", "SS4 4.14.2", "SS4 4.14.3")
@pytest.mark.parametrize(
    ("theater", "option", "score"),
    [
        ("taiwan", "4.1.8", "Allied 0, non-Allied 10"),
        ("poland", "4.14.1", "Allied 9, non-Allied 0"),
        ("poland", "SS4 4.14.2", "Allied 0, non-Allied 10"),
        ("poland", "4.14.3 vp 7", "Allied 7, non-Allied 0"),
    ],
)
async def test_an_option_of_the_checklist_has_its_printed_price(war, theater, option, score):
    await war.do("ann", f"new {theater}; join allied; option {option}")
    assert score in (await war.do("ann", "score")).text()


def says(rule, theater, scenario="tactical-surprise"):
    return " ".join(item.text for item in checklist(theater, scenario) if item.rule == rule)


@pytest.mark.rule("SS4 3.1.1", "SS4 3.2.1", "SS4 3.2.2", "SS4 3.3.1", "SS4 3.4.1", "SS4 3.4.2", "SS4 4.25.5")
@pytest.mark.parametrize(
    ("rule", "fact", "theaters"),
    [
        ("3.1.1", "Russia", {"korea", "poland"}),
        ("3.1.1", "China", {"korea", "taiwan", "vietnam", "india-pakistan"}),
        ("3.2.1", "F-15C", {"korea", "taiwan"}),
        ("3.2.2", "Mobile Combat Team", {"korea", "taiwan"}),
        ("3.3.1", "F-15C", {"taiwan", "vietnam"}),
        ("3.4.1", "four Tejas Mk2", {"india-pakistan"}),
        ("3.4.2", "Z-10", {"india-pakistan"}),
        ("4.25.5", "S2606", {"korea"}),
    ],
)
def test_an_update_is_on_the_lists_of_its_games_alone(rule, fact, theaters):
    games = ("korea", "taiwan", "vietnam", "india-pakistan", "poland")
    assert {theater for theater in games if fact in says(f"SS4 {rule}", theater)} == theaters


@pytest.mark.rule("SS4 3.5.1", "SS4 3.5.3", "SS4 3.5.5", "SS4 3.5.6", "SS4 3.5.7", "SS4 3.5.8", "SS4 3.5.9")
@pytest.mark.rule("SS4 3.5.10", "SS4 3.5.11", "SS4 3.5.12", "SS4 3.5.13", "SS4 3.5.14")
def test_poland_has_every_nations_update():
    facts = {1: "railway", 3: "AW249", 5: "45/MND-N", 6: "6/HRL", 7: "Latvia", 8: "20/3", 9: "4CMBG", 10: "Gotland"}
    for number, fact in (facts | {11: "Article 5", 12: "F-35", 13: "1 Division", 14: "11/RRC"}).items():
        assert (fact in says(f"SS4 3.5.{number}", "poland"), says(f"SS4 3.5.{number}", "korea")) == (True, "")


@pytest.mark.rule("SS4 3.5.2.1", "SS4 3.5.2.2", "SS4 3.5.4")
@pytest.mark.parametrize(
    ("scenario", "tenth", "eighteenth", "legions"),
    [
        ("17.1.3", "248/10GT, both reduced", "Leave them out", "AH-64"),
        ("strategic-surprise", "turn 2", "turn 3", "are reduced"),
        ("tactical-surprise", "turn 1", "turn 2", "are reduced"),
        ("extended-buildup", "at the start", "turn 1", "full strength"),
    ],
)
def test_polands_new_divisions_depend_on_the_scenario(scenario, tenth, eighteenth, legions):
    for rule, fact in (("3.5.2.1", tenth), ("3.5.2.2", eighteenth), ("3.5.4", legions)):
        assert fact in says(f"SS4 {rule}", "poland", scenario)


@pytest.mark.rule("SS4 6.2", "SS4 6.3", "SS4 6.3.1")
def test_the_insurgency_set_ups_have_every_printed_hex():
    korea, poland = says("SS4 6.2", "korea", "united-state-of-korea"), says("SS4 6.3", "poland", "poland-partitioned")
    assert (len(set(re.findall(r"N\d{4}", korea))), len(set(re.findall(r"\b\d{4}\b", poland)))) == (32, 23)
    assert "5/EMD, at 10" in poland
    assert "5/EMD, at 10" not in says("SS4 6.3", "poland", "lithuanians-arise")
    assert "at most four cadres" in says("SS4 6.3.1", "poland", "lithuanians-arise")
    assert says("SS4 6.2", "korea") == says("SS4 6.3.1", "poland", "poland-partitioned") == ""


@pytest.mark.rule("SS4 4.14.4", "SS4 2.11")
@pytest.mark.parametrize(
    ("theater", "number", "score"),
    [("poland", "4.14.4", (5, 0)), ("taiwan", "4.13.1", (10, 0)), ("korea", "4.1.9", (0, 10))],
)
async def test_a_supplements_option_is_bought_by_its_number(war, theater, number, score):
    await war.open(theater, turn=0)
    await war.do(f"{theater}-n", f"option {number}")
    assert tuple((await war.state()).fronts[theater].score.values()) == score


@pytest.mark.rule("SS4 3.1.3", "SS4 3.1.4.4", "SS4 3.7", "SS4 4.25.1.1", "SS4 3.5.5")
async def test_the_checklist_has_the_updates_to_every_game_and_their_errata(war):
    await war.open("poland", turn=0)
    listed = (await war.do("poland-a", "checklist")).text()
    assert all(f"(SS4 {number})" in listed for number in ("3.1.3", "3.1.4.4", "3.7", "4.25.1.1", "4.14.4"))
    assert "Tornado" not in listed and "1GT HQ" in listed


@pytest.mark.rule("SS4 2.8")
@pytest.mark.parametrize(("theaters", "told"), [(("taiwan",), False), (("taiwan", "korea"), True)])
async def test_china_loses_its_missile_reinforcements_only_in_a_combined_game(war, theaters, told):
    await war.open(*theaters, turn=0)
    assert ("(SS4 2.8)" in (await war.do("taiwan-n", "checklist")).text()) == told
