"""Counters and points between companion theaters."""

import pytest


@pytest.mark.rule("SS4 2.4.2")
async def test_the_us_goes_from_level_1_to_3_in_india_for_15(war):
    await war.open("korea", "india-pakistan")
    await war.refuse("illegal", "india-pakistan-a", "intervene US 1")
    await war.granted("india-pakistan-a", "intervene US 1 free")
    await war.advance("india-pakistan", 2)
    asked = await war.do("india-pakistan-a", "intervene US level 3")
    assert (asked.readers, (await war.state()).fronts["india-pakistan"].levels) == (
        {"@india-pakistan-a", "@korea-a"},
        {"US": 1},
    )
    await war.refuse("forbidden", "india-pakistan-a", "approve 4")
    agreed = await war.do("korea-a", approve := asked.command("Approve"), channel=None)
    assert (await war.state()).fronts["india-pakistan"].score == {"allied": 0, "non-allied": 15}
    assert "Turn 3 is turn 1 of its schedule, and its set-up forces arrive in turn 4" in agreed.text("#india-pakistan")
    await war.refuse("stale", "korea-a", approve, channel=None)


@pytest.mark.rule("SS4 2.6.1")
async def test_a_leg_unit_flies_from_india_to_poland_in_two_turns_from_the_later_turn(war):
    await war.open("poland", "india-pakistan")
    await war.granted("india-pakistan-a", "intervene US 4 free")
    await war.advance("india-pakistan")
    await war.do("india-pakistan-a", "add 1/10 2/10")
    await war.granted("india-pakistan-a", "transfer 1/10 to poland")
    assert await war.where("1/10") == ("poland", 4)
    await war.advance("poland", 3)
    await war.refuse("illegal", "poland-a", "reduce 1/10")
    assert "Arrived in Poland on turn 4: 1/10" in (await war.advance("poland")).text()
    await war.granted("india-pakistan-a", "transfer 2/10 to poland")
    assert [await war.where(id) for id in ("1/10", "2/10")] == [("poland", None), ("poland", 7)]


@pytest.mark.rule("SS4 2.6.1")
async def test_a_transfer_takes_transport_in_both_theaters_until_it_arrives(war):
    await war.open("korea", "poland")
    await war.do("korea-a", "add 1/82 2/82 1/25; set air-transport 1")
    await war.do("poland-a", "add 3/82")
    await war.refuse("illegal", "korea-a", "transfer 1/82 2/82 to poland")
    await war.refuse("illegal", "korea-a", "transfer 1/25 to poland by air")
    await war.do("korea-a", "transfer 1/82 to poland")
    # Loading for a turn, and the booklet's three between the oceans.
    assert await war.where("1/82") == ("poland", 5)
    assert "Korea has 0 of 1" in (await war.refuse("illegal", "korea-a", "transfer 3/82 to korea")).text()
    await war.advance("poland", 5)
    await war.do("korea-a", "transfer 3/82 to korea")


@pytest.mark.rule("SS4 2.5.1", "SS4 2.6.1.1", "SS4 2.4", "SS4 2.4.5")
async def test_the_101sts_hq_is_redirected_to_iran_and_then_to_korea(war):
    await war.open("iran", "poland", "korea", "india-pakistan")
    await war.granted("india-pakistan-a", "intervene US 4 free")
    for theater, turn in (("india-pakistan", 5), ("korea", 3), ("poland", 1)):
        await war.do(f"{theater}-a", f"add 101 HQ turn {turn}")
    assert await war.where("HQ-101") == ("poland", 1)
    await war.do("iran-a", "campaign redirect HQ/101 to iran")
    assert await war.where("HQ-101") == ("iran", 2)
    await war.advance("korea")
    await war.do("iran-a", "campaign redirect HQ/101 to korea")
    assert await war.where("HQ-101") == ("korea", 4)


@pytest.mark.rule("SS4 2.4", "SS4 2.4.5")
async def test_the_leader_chooses_where_a_unit_in_two_set_ups_starts(war):
    await war.open("korea", "poland", turn=0)
    await war.do("poland-a", "add 173")
    assert "does not also come" in (await war.do("korea-a", "add 173")).text()
    await war.do("korea-a", "setup 173")
    assert await war.where("173") == ("korea", None)
    await war.advance("korea")
    await war.refuse("illegal", "korea-a", "setup 173 in poland")


@pytest.mark.rule("SS4 2.6.1.1", "SS4 2.6.3")
async def test_only_the_powers_transfer_and_only_where_their_level_allows(war):
    await war.open("korea", "taiwan")
    await war.do("korea-a", "add 1/82 1/10 F-16/1; add 9/I ROK leg")
    assert "SS4 2.6.1.1" in (await war.refuse("illegal", "korea-a", "transfer 9/I to taiwan")).text()
    for level, id in enumerate(("F-16/1", "1/82", "1/10"), 2):
        assert f"Level {level}" in (await war.refuse("illegal", "korea-a", f"transfer {id} to taiwan")).text()
        await war.do("korea-a", f"intervene US {level} vp 1 in taiwan; transfer {id} to taiwan")
    await war.refuse("forbidden", "korea-n", "intervene US 4")
    await war.refuse("malformed", "korea-n", "transfer 1/82 to korea")


@pytest.mark.rule("SS4 2.4.3")
async def test_russia_sends_only_its_airborne(war):
    await war.open("poland", "korea")
    await war.do("poland-n", "add 108/7Gds; add 12/4GT RU armor; intervene RU 4 in korea free")
    assert "SS4 2.4.3" in (await war.refuse("illegal", "poland-n", "transfer 12/4GT to korea")).text()
    await war.do("poland-n", "transfer 108/7 Gds to korea")


@pytest.mark.rule("SS4 2.4.4")
async def test_the_72nd_group_army_goes_from_taiwans_box_to_koreas_in_a_turn(war):
    await war.open("taiwan", "korea", "india-pakistan", turn=2)
    await war.do("taiwan-n", "intervene PRC 4 in korea free; intervene PRC 4 in india free")
    await war.do("taiwan-n", "add 10/72 85/72 90/72 PRC mechanized box prc; add 1M PRC marine; add 127/Abn")
    await war.do("taiwan-n", "transfer 10/72 85/72 90/72 to korea")
    force = await war.force("85/72")
    assert (force.theater, force.due, force.box, force.lift) == ("korea", 3, "prc", "")
    await war.refuse("illegal", "taiwan-n", "transfer 1M to india")
    await war.do("taiwan-n", "transfer 127/Abn to india")
    await war.do("india-pakistan-n", "add 55/47 PRC leg box prc")
    await war.refuse("illegal", "taiwan-n", "transfer 55/47 to taiwan")


@pytest.mark.rule("SS4 2.5.1.1")
async def test_a_master_list_allows_any_listed_theater_but_no_sooner(war):
    await war.gather("korea", "poland")
    await war.do("korea-a", "schedules master")
    await war.choose()
    await war.do("poland-a", "add 1/82 2/82 turn 1")
    await war.do("korea-a", "add 1/82 turn 2")
    await war.refuse("illegal", "korea-a", "redirect 2/82 to korea")
    await war.refuse("illegal", "korea-a", "redirect 1/82 to korea turn 1")
    await war.do("korea-a", "redirect 1/82 to korea")
    assert await war.where("1/82") == ("korea", 2)


@pytest.mark.rule("SS4 2.5.1.2")
async def test_a_free_schedule_takes_a_turn_more_from_the_us(war):
    await war.gather("poland", "korea")
    await war.do("korea-a", "schedules free")
    await war.choose()
    await war.do("poland-a", "add 1/82 16UK turn 9")
    await war.granted("poland-a", "redirect 1/82 to poland")
    await war.granted("poland-a", "redirect 16UK to poland")
    assert [await war.where(id) for id in ("16UK", "1/82")] == [("poland", 2), ("poland", 3)]


@pytest.mark.rule("SS4 2.5.2")
async def test_replacements_and_eliminated_units_go_where_they_are_wanted(war):
    await war.open("korea", "poland")
    await war.do("korea-a", "add 1/82 1/10; lose 1/82 1/10; send 2 replacements to poland")
    await war.do("poland-a", "add 2/82")
    await war.refuse("illegal", "korea-a", "transfer 1/10 to poland")
    await war.do("korea-a", "transfer 1/82 to poland")
    await war.do("poland-a", "rebuild 1/82")
    assert "2 US Replacement Points" in (await war.advance("poland")).text()


@pytest.mark.rule("SS4 2.6.2", "SS4 2.6.2.1", "SS4 2.6.2.2")
async def test_ships_pass_the_indian_ocean_at_once_and_the_atlantic_in_two_turns(war):
    await war.open("korea", "poland", "india-pakistan")
    await war.do("korea-a", "add CVN1 SAG1; intervene US 2 in india free")
    await war.do("korea-a", "transfer CVN1 to india; transfer SAG1 to poland")
    assert [await war.where(id) for id in ("CVN1", "SAG1")] == [("india-pakistan", None), ("poland", 3)]


@pytest.mark.rule("SS4 2.6.2.3", "SS4 2.0.2", "SS4 2.6.2.4")
async def test_two_set_ups_share_the_greater_number_of_amphs_but_add_their_sags(war):
    await war.open("vietnam", "taiwan", turn=0)
    await war.do("vietnam-n", "add 2 AMPH 1 SAG in the PRC box")
    await war.do("taiwan-n", "add 4 x AMPH, 2 x SAG in the PRC box")
    for theater in war.theaters:
        roster = (await war.do(f"{theater}-n", "roster")).text()
        assert (roster.count("AMPH-PRC"), roster.count("SAG-PRC")) == (4, 3)


@pytest.mark.rule("SS4 2.6.2.4", "SS4 2.6.2.5")
async def test_only_us_british_and_french_ships_change_oceans(war):
    await war.open("taiwan", "poland")
    await war.do("poland-n", "add RU SAG; intervene RU 4 in taiwan free")
    await war.do("taiwan-n", "add PRC SAG; intervene PRC 4 in poland free")
    await war.do("taiwan-a", "add JP SAG; intervene US 2 free; add CVN3 turn 4")
    for user, text, rule in (
        ("poland-n", "SAG-RU/1 to taiwan", "2.6.2.4"),
        ("taiwan-n", "SAG-PRC/1 to poland", "2.6.2.4"),
        ("taiwan-a", "SAG-JP/1 to poland", "2.6.2.5"),
    ):
        assert rule in (await war.refuse("illegal", user, f"transfer {text}")).text()
    await war.do("taiwan-a", "redirect CVN3 to poland")
    assert await war.where("CVN3") == ("poland", 4)


@pytest.mark.rule("SS4 2.6.2.6")
async def test_the_us_has_six_carriers_and_the_pacific_brings_four(war):
    await war.open("korea", "poland")
    await war.do("korea-a", "add 4 CVN")
    await war.refuse("illegal", "korea-a", "add CVN")
    await war.refuse("illegal", "poland-a", "add 3 CVN")
    await war.do("poland-a", "add 2 CVN")
    await war.granted("poland-a", "transfer 1 CVN to korea")
    assert "CVN 6/6" in (await war.do("korea-a", "pools")).text()


@pytest.mark.rule("SS4 2.6.3.1", "SS4 2.6.3.2")
async def test_air_units_keep_to_their_pool_and_a_mef_keeps_four(war):
    await war.open("korea", "poland")
    await war.do("korea-a", "add 3 F-22; add 9 F-16; add HQ-MEF; add 5 F-35B; add 2 JP F-2A")
    await war.refuse("illegal", "poland-a", "add 2 F-22A")
    await war.refuse("illegal", "korea-a", "transfer 2 F-35B to poland")
    await war.refuse("illegal", "korea-a", "transfer F-2A to poland")
    await war.do("korea-a", "transfer 1 F-35B 2 F-22 to poland")
    await war.advance("poland")
    assert sum(force.theater == "poland" and force.due is None for force in (await war.state()).forces.values()) == 3


@pytest.mark.rule("SS4 2.7")
async def test_japan_is_one_place_and_a_unit_there_flies_for_one_theater_a_turn(war):
    await war.open("korea", "taiwan", "poland")
    await war.do("korea-a", "add F-16/1 F-16/2; base F-16/1 in japan; intervene US 2 in taiwan free")
    await war.refuse("illegal", "korea-a", "base F-16/2 in philippines")
    roster = (await war.do("taiwan-a", "roster")).text()
    assert ("Japan box: F-16/1" in roster, "F-16/2" in roster) == (True, False)
    await war.refuse("illegal", "poland-a", "fly F-16/1")
    await war.do("taiwan-a", "fly F-16/1")
    await war.refuse("illegal", "korea-a", "fly F-16/1")


@pytest.mark.rule("SS4 2.7")
async def test_the_leader_lends_bombers_from_the_national_box(war):
    await war.open("korea", "poland", turn=0)
    await war.do("korea-a", "add B-52/1 F-16/1; base B-52/1 national")
    await war.refuse("illegal", "korea-a", "base F-16/1 national")
    await war.advance("poland")
    await war.granted("poland-a", "fly B-52/1")
    assert await war.where("B-52/1") == ("poland", None)
    assert "B-52/1 goes back" in (await war.advance("poland")).text()


@pytest.mark.rule("SS4 2.7.1", "SS4 2.7.2")
async def test_damage_to_a_shared_box_is_shared_and_suppression_is_not(war):
    await war.open("taiwan", "vietnam")
    struck = await war.do("taiwan-n", "box vietnam strike 2")
    assert "Strike 2. Strikes on it follow the rules of Vietnam" in struck.text("#vietnam")
    assert "#vietnam" not in (await war.do("taiwan-n", "box japan suppressed")).readers
    assert [front.suppressed for front in (await war.state()).fronts.values()] == [["japan"], []]


@pytest.mark.rule("SS4 2.3", "SS4 2.8")
async def test_special_forces_and_up_to_ten_of_each_missile_change_theaters(war):
    await war.open("taiwan", "korea")
    await war.refuse("illegal", "taiwan-n", "send 1 PRC sof to korea")
    await war.do("taiwan-n", "intervene PRC 2 in korea free; send 1 PRC sof to korea; send 6 PRC cruise to korea")
    await war.refuse("illegal", "taiwan-n", "send 5 PRC cruise to korea")
    await war.refuse("illegal", "korea-n", "send 1 DPRK sof to taiwan")
    await war.do("taiwan-n", "send 4 PRC cruise missiles to korea; send 10 PRC ballistic to korea")
    assert "1 PRC special forces marker, 6 PRC Cruise" in (await war.advance("korea")).text()
    await war.advance("taiwan")
    await war.do("taiwan-n", "send 10 PRC cruise to korea")


@pytest.mark.rule("SS4 2.10")
async def test_supply_takes_the_senders_sea_transport_for_a_turn(war):
    await war.open("korea", "poland")
    await war.do("korea-a", "add 1/25; send 6 supply to poland")
    await war.refuse("illegal", "korea-a", "transfer 1/25 to poland")
    await war.advance("korea")
    await war.do("korea-a", "transfer 1/25 to poland")


@pytest.mark.rule("SS4 2.13", "SS4 2.13.1", "SS4 2.13.2", "SS4 2.13.3")
async def test_each_pacific_sea_uses_its_theaters_levels(war):
    await war.open("korea", "taiwan", "vietnam")
    await war.do("korea-a", "set asw 5; set threat 1; set air allied supremacy")
    await war.do("taiwan-a", "set asw 2; set threat 4; set air allied superiority")
    await war.do("vietnam-a", "set asw 1; set threat 6; set air non-allied advantage")
    for sea, levels, always in (
        ("tonkin", "Threat 6, ASW 1, air non-Allied advantage", True),
        ("spratlys", "Threat 6, ASW 1", True),
        ("celebes", "Threat 4, ASW 2, air Allied superiority", False),
        ("east china sea", "Threat 4, ASW 5, air Allied supremacy", False),
        ("marianas", "Threat 4, ASW 5", False),
        ("south china", "Threat 6, ASW 2, air Allied superiority", True),
    ):
        text = (await war.do("korea-n", f"sea {sea}")).text()
        assert (levels in text, "Always rolled" in text) == (True, always), text


@pytest.mark.rule("SS4 2.5.1.2", "SS4 2.4.5")
@pytest.mark.parametrize(
    ("unit", "theater", "user"), [("1/25", "korea", "poland-a"), ("108/7Gds", "poland", "korea-n")]
)
async def test_a_free_schedule_sets_up_no_reinforcement(war, unit, theater, user):
    await war.gather("poland", "korea")
    await war.do("korea-a", "schedules free")
    await war.choose()
    await war.granted("korea-n", "intervene RU 4 free")
    await war.do(user, f"add {unit} turn 9")
    leader = "korea-a" if theater == "korea" else "poland-n"
    assert "SS4 2.5.1.2" in (await war.refuse("illegal", leader, f"setup {unit} in {theater}")).text()


@pytest.mark.rule("SS4 2.8")
async def test_the_ten_missiles_count_together_whatever_turn_they_arrive_on(war):
    await war.open("korea", "poland", "taiwan")
    await war.advance("poland", 2)
    await war.do("korea-a", "intervene US 2 in taiwan free; send 10 US cruise to taiwan")
    await war.refuse("illegal", "korea-a", "send 10 US cruise to poland")


@pytest.mark.rule("SS4 2.5.2")
async def test_a_great_power_gets_one_theaters_replacements_however_many_it_fights_in(war):
    await war.open("korea", "poland")
    assert "own: 1 for the US (SS4 2.5.2)" in (await war.advance("korea")).text("#korea")
    told = (await war.advance("poland")).text("#poland")
    assert "none for the US, which Korea pays" in told and "2 for Russia" in told


@pytest.mark.rule("SS4 2.5.2")
async def test_a_theater_that_is_played_alone_keeps_its_own_replacements(war):
    await war.open("poland")
    assert "Replacement" not in (await war.advance("poland")).text()


@pytest.mark.rule("SS4 2.6.3.1")
async def test_a_mef_keeps_the_air_units_that_are_on_their_way_to_it(war):
    await war.open("korea", "poland")
    await war.do("korea-a", "add HQ-MEF; add 4 F-35B turn 3")
    for order in ("redirect 1 F-35B to poland", "hold 1 F-35B"):
        assert "MEF" in (await war.refuse("illegal", "korea-a", order)).text()


@pytest.mark.rule("SS4 2.7")
@pytest.mark.parametrize("first", ["roster", "hold B-52/1"])
async def test_the_national_box_brings_no_bomber_sooner(war, first):
    await war.open("korea", "poland")
    await war.do("korea-a", f"add B-52/1 turn 3; {first}; base B-52/1 national")
    assert "before turn 4" in (await war.refuse("illegal", "korea-a", "fly B-52/1")).text()
    await war.do("korea-a", "transfer B-52/1 to poland")
    assert await war.where("B-52/1") == ("poland", 3)


@pytest.mark.rule("SS4 2.6.2", "SR 27.4.1")
async def test_a_sunk_carriers_wing_is_not_eliminated(war):
    await war.open("iran", "korea", words="iran strategic korea")
    await war.do("korea-a", "add CVN2; lose CVN2")
    wing = [each for each in (await war.state()).forces.values() if each.aboard == "CVN2"]
    assert [(each.theater, each.lost) for each in wing] == [("korea", False)] * 4
