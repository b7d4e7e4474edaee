"""Teams, leaders, the season and the end of a campaign."""

import re

import pytest

from engine.advanced.intervention import join_the_war
from engine.iran.state import Diplomacy
from engine.series.state import Coalition


@pytest.mark.rule("SS4 2.0", "SS4 2.1")
async def test_the_booklets_eight_players_get_their_leaders(war):
    await war.gather("iran", "poland", "india-pakistan", "korea")
    await war.do("korea-n", "campaign without china")
    started = await war.do("korea-a", "campaign start")
    leaders = dict(re.findall(r"(\w+) ([\w-]+)", started.text("#korea").partition("Leaders: ")[2].splitlines()[0]))
    assert (leaders["US"], leaders["RU"], leaders["NATO"]) == ("iran-a", "poland-n", "poland-a")
    assert "PRC" not in leaders
    assert "without China" in (await war.do("poland-n", "campaign log")).text()


@pytest.mark.rule("SS4 2.0")
@pytest.mark.parametrize(
    ("theaters", "us", "prc"),
    [(("taiwan", "korea"), "korea-a", "taiwan-n"), (("vietnam", "korea"), "korea-a", "korea-n")],
)
async def test_leaders_follow_the_priority_and_not_the_order_of_joining(war, theaters, us, prc):
    await war.gather(*theaters)
    opened = await war.opened()
    assert (opened.holder("US").name, opened.holder("PRC").name) == (us, prc)
    await war.refuse("illegal", us, f"campaign leader US {theaters[0]}-a")
    await war.refuse("forbidden", "korea-a", "campaign leader FR korea-a")
    await war.do(f"{theaters[0]}-a", "campaign leader FR korea-a")
    assert (await war.opened()).holder("FR").name == "korea-a"


@pytest.mark.rule("SS4 2.1")
async def test_every_theater_needs_both_commanders_who_admit_their_teammates(war):
    await war.do("ann", "campaign new korea taiwan; campaign join korea allied")
    await war.do("bob", "join korea non-allied")
    assert "Taiwan as Allied" in (await war.refuse("illegal", "ann", "start")).text()
    await war.refuse("forbidden", "bob", "join taiwan allied")
    asked = await war.do("cat", "join korea allied")
    await war.refuse("forbidden", "cat", "campaign team")
    await war.refuse("stale", "bob", "campaign approve 1")
    await war.do("ann", asked.command("Approve", "@ann"), channel=None)
    assert "ann (Korea), cat (Korea)" in (await war.do("cat", "campaign team")).text()
    assert (await war.do("cat", "campaign tell Hold @Pusan")).readers == {"@ann", "@cat"}


@pytest.mark.rule("SS4 2.2", "SS4 2.2.1")
async def test_iran_trumps_summer_with_spring_and_russia_is_not_asked(war):
    await war.gather("iran", "taiwan", "poland")
    asked = await war.do("iran-a", "start")
    await war.refuse("forbidden", "iran-n", "campaign season winter")
    asked = await war.do("taiwan-n", summer := asked.command("Summer", "@taiwan-n"), channel=None)
    trumped = await war.do("iran-n", asked.command("Trump: spring", "@iran-n"), channel=None)
    assert "trump it" not in trumped.text("@poland-n")
    await war.refuse("illegal", "taiwan-n", summer)
    await war.advance("iran")
    state, game = await war.state(), await war.game()
    assert (state.season, game.track("victory-points", "allied"), state.fronts["poland"].score["allied"]) == (
        "spring",
        10,
        0,
    )
    await war.idle(0, "weather", "non-allied")
    await war.refuse("illegal", "iran-n", "weather dry clear")
    await war.do("iran-n", "weather wet clear")


@pytest.mark.rule("SS4 2.2.1")
async def test_russia_may_trump_when_iran_declines(war):
    await war.gather("iran", "taiwan", "poland")
    await war.do("iran-a", "start")
    for user, word in (("taiwan-n", "summer"), ("iran-n", "keep"), ("poland-n", "winter")):
        await war.do(user, f"campaign season {word}")
    state = await war.state()
    assert (state.season, [front.score["allied"] for front in state.fronts.values()]) == ("winter", [0, 0, 10])


@pytest.mark.rule("SS4 2.2.2")
@pytest.mark.parametrize(
    ("season", "modifiers"),
    [
        ("spring", (0, 0, -2, -1, 1)),
        ("summer", (-1, -1, 3, 2, -1)),
        ("fall", (0, 0, 3, -1, -1)),
        ("winter", (1, 1, -2, -1, 2)),
    ],
)
async def test_the_season_modifies_each_theaters_weather(war, season, modifiers):
    theaters = ("korea", "taiwan", "vietnam", "india", "poland")
    joins = "; ".join(f"campaign join {theater} {side}" for theater in theaters for side in ("allied", "non-allied"))
    await war.do("ann", f"campaign new {' '.join(theaters)}; {joins}; campaign start")
    await war.do("ann", f"campaign season {season}; campaign season keep")
    for theater, modifier in zip(theaters, modifiers, strict=True):
        text = (await war.do("ann", f"campaign ready {theater}; campaign ready {theater}")).text()
        weather, die = re.search(r"turn 2. Weather: (\w+). Roll #\d+: (\d)", text).groups()
        assert (f"{season} {modifier:+} = " in text) == bool(modifier)
        assert weather == ("clear" if int(die) + modifier < 6 else "overcast" if int(die) + modifier < 8 else "storm")


@pytest.mark.rule("SS4 2.9")
async def test_each_theater_has_its_own_scenario(war):
    await war.gather("iran", "korea", words="Iran extended buildup, NWK strategic")
    opened = await war.opened()
    assert (opened.iran.scenario.id, opened.war.fronts["korea"].scenario) == (
        "extended-buildup",
        "strategic-surprise",
    )
    await war.refuse("illegal", "ann", "campaign new iran standard")


@pytest.mark.rule("SS4 7.2")
async def test_only_the_dead_opens_both_theaters_with_everyone_in_for_nothing(war):
    await war.do("ann", "new Only the Dead")
    war.campaign = re.search(r"Campaign (\w+): Only the Dead", war.heard[-1].text())[1]
    for user, seat in (
        ("ann", "iran allied"),
        ("bob", "iran non-allied"),
        ("ann", "taiwan allied"),
        ("bob", "taiwan non-allied"),
    ):
        await war.do(user, f"join {seat}")
    await war.do("bob", "start; campaign season fall; campaign season keep")
    opened = await war.opened()
    game, taiwan = opened.iran.game, opened.war.fronts["taiwan"]
    assert (game.scenario.id, game.scenario.turns, taiwan.scenario) == ("strategic-surprise", 16, "strategic-surprise")
    assert [game.track("intervention", nation) for nation in ("UK", "FR", "PRC", "RU")] == [4, 4, 4, 0]
    assert [game.track("victory-points", side) for side in ("allied", "non-allied")] == [0, 0]
    assert [taiwan.levels[nation] for nation in ("US", "UK", "FR", "JP", "VN", "PH", "MA", "IN")] == [4] * 8
    assert "without Russia" in (await war.refuse("illegal", "bob", "campaign intervene RU 1 in taiwan free")).text()
    war.code = opened.record.iran
    await war.arrange(lambda game: game.put(Diplomacy(basing=("qatar",))))
    assert "SS4 7.2" in (await war.refuse("illegal", "ann", "pressure qatar")).text()
    game = await war.game()
    join_the_war(game, "qatar", "a strike", "GSR 17.4.2")
    assert "qatar" not in game.get(Coalition).boxes


@pytest.mark.rule("SS4 2.11")
async def test_an_option_for_every_theater_is_paid_for_once(war):
    await war.open("taiwan", "vietnam", turn=0)
    await war.do("taiwan-n", "option J-15 vp 5 to allied everywhere; option 4.1.8")
    await war.refuse("illegal", "vietnam-n", "option j-15 vp 5 to allied")
    fronts = (await war.state()).fronts
    assert (fronts["taiwan"].score, fronts["vietnam"].score) == (
        {"allied": 5, "non-allied": 10},
        {"allied": 0, "non-allied": 0},
    )


@pytest.mark.rule("SS4 2.14")
@pytest.mark.parametrize(
    ("results", "winner", "best"),
    [
        ((("allied", 5, " automatic"), ("allied", 40, ""), ("non-allied", 90, "")), "Allied", "Korea"),
        ((("allied", 5, ""), ("allied", 40, ""), ("non-allied", 90, "")), "Allied", "Taiwan"),
        ((("allied", 5, ""), ("draw", 0, ""), ("non-allied", 6, "")), "non-Allied", "Poland"),
    ],
)
async def test_the_side_that_wins_most_theaters_wins_the_campaign(war, results, winner, best):
    await war.open("korea", "taiwan", "poland", turn=0)
    for theater, (side, margin, how) in zip(war.theaters, results, strict=True):
        await war.do(f"{theater}-a", f"score {side} {margin}; " * bool(margin) + "status")
        claimant, other = (f"{theater}-n", f"{theater}-a") if side == "non-allied" else (f"{theater}-a", f"{theater}-n")
        await war.do(claimant, f"victory {side}{how}")
        assert (await war.state()).fronts[theater].verdict is None
        ending = await war.do(other, f"victory {side}{how}")
    assert f"the {winner} side wins, and its commander in {best} above all" in ending.text("#korea")
    assert (ending["over"], ending["winner"], "Its seed: " in ending.text("#taiwan")) == (True, winner.lower(), True)
    await war.refuse("illegal", "korea-a", "roll")
    await war.do("korea-a", "new qeshm")


@pytest.mark.rule("SS4 2.14")
async def test_forces_leave_a_theater_that_is_won_and_none_enter(war):
    await war.open("korea", "poland")
    await war.do("korea-a", "add F-16/1")
    await war.do("poland-a", "add F-16/2")
    await war.do("korea-n", "victory allied automatic confirm")
    await war.refuse("illegal", "korea-a", "transfer F-16/2 to korea")
    await war.do("korea-a", "transfer F-16/1 to poland")
    assert await war.where("F-16/1") == ("poland", 1)


async def test_closing_takes_both_sides_and_frees_every_channel(war):
    await war.open("iran", "korea", turn=0)
    await war.refuse("illegal", "korea-a", "new qeshm")
    await war.do("korea-a", "campaign close confirm")
    assert (await war.opened()).saved.active
    await war.do("iran-n", "campaign close confirm")
    await war.do("korea-a", "new qeshm")
    await war.do("iran-a", "new korea")
