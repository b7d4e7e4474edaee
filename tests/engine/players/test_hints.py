from dataclasses import replace

import pytest

import scenarios
from engine.games import ruleset
from engine.iran.events import SiteChanged, Struck
from engine.iran.victory import facilities, objectives
from engine.players.advice import ADVISERS
from engine.series.events import BattleFought, Captured, Moved
from engine.series.territory import controller, settle_clearing_markers
from tests.engine.players.delegation import advised, follow
from tests.positions import THOROUGH, opening, position


def landed_and_fought(game, near):
    shore = game.board.hexes[near].landmass
    places = {id for id, hex in game.board.hexes.items() if hex.landmass == shore}
    landed = any(move.side == "allied" and move.path[-1] in places for move in game.events(Moved))
    return landed and any(battle.side == "allied" and battle.target in places for battle in game.events(BattleFought))


def rewritten(scenario, **changes):
    components = scenarios.load()
    return replace(components, scenarios={scenario: replace(components.scenarios[scenario], **changes)})


def test_every_kind_of_decision_has_advice():
    assert {*ruleset().answers, *ruleset(advanced=True).answers} <= set(ADVISERS)


def test_there_is_no_hint_for_a_side_that_owes_nothing():
    assert advised(opening(), "allied") == []


def test_the_allies_land_on_qeshm_fight_and_can_win():
    winners = []
    for seed in range(4):
        game = follow(opening("qeshm", seed=str(seed)))
        assert landed_and_fought(game, "2209")
        winners.append(game.outcome.winner)
        if "allied" in winners and not THOROUGH:
            break
    assert "allied" in winners


@pytest.mark.parametrize("port", ["3918", "6218"])
def test_the_allies_go_for_their_secret_port(port):
    game = follow(opening("any-old-port"), until=lambda game: game.waiting == ("allied",))
    game.play("allied", f"target {port}")
    follow(game)
    attacked = [battle.target for battle in game.events(BattleFought) if battle.side == "allied"]
    assert set(attacked) & set(objectives(game.game)) == {port}


def test_the_hinted_target_cannot_be_guessed():
    game = follow(opening("any-old-port"), until=lambda game: game.waiting == ("allied",))
    assert {advised(game, "allied", seed)[0] for seed in range(20)} == {"target 3918", "target 6218"}


def test_in_the_campaign_the_allies_hunt_missiles_and_take_petroleum():
    def hunted(game):
        found = {change.hex for change in game.events(SiteChanged)}
        return any(strike.target in found for strike in game.events(Struck))

    def took(game):
        return any(taken.side == "allied" and taken.place in facilities(game.game) for taken in game.events(Captured))

    game = follow(opening("persian-incursion"), lambda it: it.outcome or (not THOROUGH and took(it) and hunted(it)))
    assert hunted(game)
    assert took(game)


def test_a_scenario_with_no_playbook_is_played_for_its_objectives():
    game = follow(opening("qeshm", components=rewritten("qeshm", playbook={})))
    assert landed_and_fought(game, "2209")
    assert any(controller(game.game, place) == "allied" for place in objectives(game.game))


def test_a_playbook_written_for_another_map_is_passed_over():
    playbook = {("allied", advice): ("9999", "atlantis", "gulf-sea") for advice in ("base", "hold", "take", "drop")}
    game = follow(opening("qeshm", components=rewritten("qeshm", playbook=playbook)), until=lambda game: game.turn > 1)
    assert landed_and_fought(game, "2209")


def test_the_playbooks_name_real_places():
    components = scenarios.load()
    named = {place for each in components.scenarios.values() for places in each.playbook.values() for place in places}
    assert named
    assert named <= {*components.board.hexes, *components.board.boxes}


def test_the_patrol_boats_in_the_way_are_struck_first():
    boats = {"persian-gulf": 2, "gulf-of-oman": 2}
    game = position(at="strikes", patrol_boats=boats, tracks={("strike-points", "allied"): 7})
    assert advised(game, "allied")[0] == "strike gulf-boats with 6"


def test_an_attack_at_good_odds_is_advised_with_its_support():
    place = {"1/82": "2409", "2/82": "2409", "8Najaf": "2410", "SAG1": "2510"}
    (attack, *_) = advised(position(place=place, at="basic-combat"), "allied")
    assert attack.startswith("attack 2410 with")
    assert attack.endswith("support SAG1")


def test_a_hopeless_attack_is_not_advised():
    game = position(place={"44QBH": "2409", "1/82": "2410", "2/82": "2410"}, at="basic-combat", side="non-allied")
    assert advised(game, "non-allied") == ["done"]


def test_marines_who_are_committed_attack_whatever_the_odds():
    place = {"AMPH1": "gulf-inshore", "3-LAR": "AMPH1", "44QBH": "2608"}
    game = position(place=place, at=("basic-movement", "basic-combat"), patrol_boats={"persian-gulf": 0})
    game.play("allied", "sail AMPH1 to 2609", "assault 2608 with 3-LAR")
    assert advised(game, "allied")[0].startswith("attack 2608 with 3-LAR")


def test_an_installation_is_cleared_with_a_safe_stack():
    others = dict.fromkeys(("2209", "2210", "2310", "2408", "2410", "2608"), "allied")
    place = {"1/82": "2409", "2/82": "2409", "3/82": "2209", "173": "2209"}
    game = follow(position(place=place, control=others), until=lambda game: not game.waiting)
    assert game.where("1/82") == game.where("2/82") == "2309"


def test_those_who_are_clearing_the_target_port_are_not_flown_out_to_fight_beside_it():
    paratroops = ("173", "1/82", "2/82", "3/82")
    place = {**dict.fromkeys(paratroops, "3918"), "1/HSS": "3917", "2/HSS": "4017"}
    air = {("air-points", "allied"): 10}
    game = position(
        "any-old-port", place=place, boxes=("oman",), tracks=air, air_holder="allied", air_level="superiority"
    )
    settle_clearing_markers(game.game)
    follow(game, until=lambda game: not game.waiting)
    assert {game.where(id) for id in paratroops} == {"3918"}


def test_iran_reinforces_over_the_crossing():
    game = position(place={"19Fajr": "2208", "173": "2608"}, side="non-allied")
    assert advised(game, "non-allied")[0] == "move 19Fajr to 2209"


def test_a_hex_that_the_player_overstacked_is_thinned_out():
    game = position(place={"19Fajr": "2209", "8Najaf": "2209", "14IH": "2309"}, side="non-allied")
    game.play("non-allied", "move 14IH to 2209")
    follow(game, until=lambda game: not game.waiting)
    assert len(game.at("2209")) <= 2


def test_a_sortie_goes_for_the_ship_with_troops_aboard():
    place = {"SAG1": "gulf-sea", "AMPH1": "gulf-sea", "AMPH2": "gulf-sea", "1/1": "AMPH2"}
    game = position(place=place, at="submarine-sortie", side="non-allied")
    assert advised(game, "non-allied")[0] == "sortie against AMPH2"


def test_a_search_does_not_know_real_from_dummy():
    hexes = ("1509", "2007", "2105", "3611", "3612")
    games = [
        position("persian-incursion", missiles={hex: hex == real for hex in hexes}, at="detect-missiles")
        for real in hexes
    ]
    (hinted,) = {tuple(advised(game, "allied")) for game in games}
    assert hinted[0].startswith("detect")
