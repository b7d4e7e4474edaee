"""Supply in the Standard Game."""

import pytest

from engine.components.charts import SIXTHS
from engine.core.choices import CAUTIONS
from engine.notation import parse
from engine.options.series.supply import in_supply
from engine.series import limits
from engine.series.events import BattleFought
from engine.series.ground.artillery import GUN_FIRED
from engine.series.ground.bridges import set_blown
from engine.series.ground.costs import allowance
from engine.series.ground.efficiency import efficiency
from engine.series.ground.evacuation import evacuate
from engine.series.ground.zones import enemy_zones
from engine.series.naval.control import set_sea_control
from engine.series.orders import Retreat
from engine.series.supply_lines import supplied_roads, supply_sources
from tests.engine.series.ground.fields import painted, road

US, IRAN = "allied", "non-allied"
# No road comes within two hexes of these.
DESERT, BESIDE_IT = "4404", "4405"
# The coast road runs from 3817 by 3917 to Jask, and a secondary road from 3917 to 3916.
BEACH = "3817"
OPEN_SEA = {"oman-inshore": US}


@pytest.fixture
def supplied(position):
    def set_up(options=(), **setting):
        return position("persian-incursion", options=["sr-13.1", *options], **{"at": "trace-supply"} | setting)

    return set_up


def marked(game):
    return {id for id, unit in game.units.items() if "unsupplied" in unit.marks}


@pytest.mark.rule("SR 13.1", "SR 13.1.1")
@pytest.mark.parametrize("options", [(), ("sr-13.1",)])
def test_supply_is_traced_between_the_weather_and_the_initiative(opening, options):
    game = opening("qeshm", options).skip_until(lambda game: game.turn == 1)
    game.game.add("18aG", DESERT)
    game.skip_until(lambda game: game.turn == 2)
    tags = [notice.event.tag for notice in game.notices if notice.turn == 2]
    wanted = ("weather-set", "supply-changed", "initiative-set")
    assert [tag for tag in tags if tag in wanted] == [tag for tag in wanted if options or tag != "supply-changed"]


@pytest.mark.rule("SR 13.1.1", "GSR 17.1.1")
def test_the_short_scenarios_open_after_their_first_supply_phase(opening):
    game = opening("qeshm", ["sr-13.1"]).skip_until(lambda game: game.turn == 1)
    assert marked(game) == set()
    assert "1/23" in marked(game.skip_until(lambda game: game.turn == 2))


@pytest.mark.rule("SR 13.1.1")
def test_markers_come_and_go(supplied):
    game = supplied(place={"14IS": DESERT, "44QBH": "2706", "173": "uae"})
    assert marked(game) == {"14IS"}
    game.game.change("14IS", at="2706")
    game.run("trace-supply")
    assert marked(game) == set()


@pytest.mark.rule("SR 13.1.2")
def test_iran_draws_on_its_cities_its_ports_and_its_roads_off_the_map(supplied):
    game = supplied(sea={"oman-inshore": "contested"}, control={"3207": US})
    found = set(supply_sources(game.game, IRAN))
    exits = {hex for (hex, box), road in game.board.hexsides.items() if "omz" in box and road & {"primary", "highway"}}
    assert found == {"1003", "2507", "2606", "6218", "1512", "3918", "6018", *exits}
    assert "3207" not in supply_sources(game.game, US)


@pytest.mark.rule("SR 13.1.2")
@pytest.mark.parametrize(
    ("sea", "port", "beachhead"), [(IRAN, True, False), ("contested", True, True), (US, False, True)]
)
def test_a_port_or_a_beachhead_needs_its_inshore_box(supplied, sea, port, beachhead):
    game = supplied(sea={"oman-inshore": sea}, beachheads=[BEACH]).game
    assert ("6018" in supply_sources(game, IRAN), BEACH in supply_sources(game, US)) == (port, beachhead)


@pytest.mark.rule("SR 13.1.2", "GSR 2.2")
def test_a_road_off_the_map_serves_whoever_controls_its_hex_unless_the_enemy_is_there(supplied):
    place = {"14IS": "2301"}
    assert "2301" in supply_sources(supplied(place=place, control={"2301": US}).game, IRAN)
    assert "2301" not in supplied_roads(supplied(place={"173": "2301"}).game, IRAN)


@pytest.mark.rule("SR 13.1.1", "SR 8.5.8.4")
def test_a_beachhead_keeps_its_state_from_one_supply_phase_to_the_next(supplied):
    game = supplied(sea=OPEN_SEA, beachheads=[BEACH])
    for holder, before, after in ((IRAN, 4, 0), (US, 0, 4)):
        set_sea_control(game.game, "oman-inshore", holder)
        assert efficiency(game.game, game.units["BH1"]) == before
        game.run("trace-supply")
        assert efficiency(game.game, game.units["BH1"]) == after


@pytest.mark.rule("SR 13.1.3")
@pytest.mark.parametrize(
    ("place", "open"),
    [
        ({"AH-64/82": "1412"}, False),
        ({"AH-64/82": "1412", "14IS": "1412"}, True),
        ({"1/25": "1313"}, False),
        ({"1/25": "1313", "AH-1/1": "1412"}, True),
    ],
    ids=["the enemy's", "one that is overrun", "a zone", "a friendly one in the zone"],
)
def test_a_helicopter_is_a_unit_on_the_line(supplied, place, open):
    assert ("1412" in supplied_roads(supplied(place=place).game, IRAN)) == open


@pytest.mark.rule("SR 13.1.2", "GSR 11.4")
def test_a_captured_port_is_no_source_but_qeshm_is_fed_by_sea(supplied):
    place = {"173": "3918", "1/82": "2310", "2/82": "lavan"}
    assert marked(supplied(place=place, control={"3918": US}, sea=OPEN_SEA | {"gulf-inshore": "contested"})) == {"173"}
    assert marked(supplied(place=place, control={"3918": US})) == set(place)


@pytest.mark.rule("SR 13.1.3")
@pytest.mark.parametrize(
    ("place", "open"),
    [({}, True), ({"14IS": "3917"}, False), ({"19Fajr": "4016"}, False), ({"19Fajr": "4017", "173": "3917"}, True)],
    ids=["clear", "an enemy", "an enemy zone", "a friend in the zone"],
)
def test_what_cuts_a_road(supplied, place, open):
    game = supplied(place=place, sea=OPEN_SEA, beachheads=[BEACH])
    assert ("3916" in supplied_roads(game.game, US)) == open


@pytest.mark.rule("SR 13.1.3", "SR 8.3.4.1.2")
@pytest.mark.parametrize(("season", "open"), [("wet", False), ("dry", True)])
def test_a_blown_bridge_cuts_a_road_while_the_river_flows(supplied, season, open):
    data = painted({"4101": {"size": "city"}}, road() | {"4102 4103": "primary river bridge"})
    game = supplied(season=season, components=data).game
    assert "4103" in supplied_roads(game, IRAN)
    set_blown(game, ("4102", "4103"), down=True)
    assert ("4103" in supplied_roads(game, IRAN)) == open


@pytest.mark.rule("SR 13.1.3", "SR 2.2.1")
def test_a_beachhead_cancels_a_zone_in_its_own_hex(supplied):
    game = supplied(place={"19Fajr": "3816"}, sea=OPEN_SEA, beachheads=[BEACH]).game
    assert BEACH in enemy_zones(game, US)
    assert BEACH in supplied_roads(game, US)


@pytest.mark.rule("SR 13.1.3", "GSR 2.6.1")
@pytest.mark.parametrize(("weather", "fed"), [("clear", True), ("storm", False)])
def test_the_two_hexes_to_a_road_may_take_in_the_crossing_while_trucks_can(supplied, weather, fed):
    game = supplied(place={"14IS": "2210"}, sea={"gulf-inshore": US}, weather=weather).game
    assert in_supply(game, game.units["14IS"]) == fed


@pytest.mark.rule("SR 13.1.3")
def test_a_line_does_not_pass_an_enemy_installation(supplied):
    assert "3918" not in supplied_roads(supplied(sea=OPEN_SEA, beachheads=[BEACH]).game, US)


@pytest.mark.rule("SR 13.1.3")
def test_a_unit_reaches_a_road_next_to_it_or_two_hexes_away_over_ground_that_trucks_cross(supplied):
    game = supplied(place={"14IS": DESERT}).game
    board, roads = game.board, supplied_roads(game, IRAN)
    found = set()
    for hex in (hex.id for hex in board.hexes.values() if hex.land and hex.landmass == "mainland"):
        distance = min(board.distance(hex, road) for road in roads)
        ways = {
            board.hexes[way].terrain for way in board.neighbours(hex) if not roads.isdisjoint(board.neighbours(way))
        }
        near = {board.hexes[road].terrain for road in roads.intersection(board.within(hex, 2))}
        case = "open" if ways | near <= {"flat", "rough"} else "mountains" if ways == {"mountain"} else ""
        if distance != 2 or case:
            found.add((min(distance, 3), case if distance == 2 else "", in_supply(game, game.change("14IS", at=hex))))
    assert found == {(0, "", True), (1, "", True), (2, "open", True), (2, "mountains", False), (3, "", False)}


@pytest.mark.rule("SR 13.1.4")
def test_a_landing_brings_supplies_for_the_turn(supplied):
    game = supplied(place={"33aM": "3916", "14IS": "3916"}, at="basic-movement", side=IRAN)
    game.game.mark(["33aM", "14IS"], "unsupplied")
    game.rolls(9, 9).play(IRAN, "fly 33aM to 4016")
    assert efficiency(game.game, game.units["33aM"]) == 5
    game.play(IRAN, "done")
    assert marked(game) == {"14IS"}


@pytest.mark.rule("SR 13.1.4", "SR 9.8.2")
def test_a_retreat_by_helicopter_brings_supplies_too(supplied):
    game = supplied(place={"33aM": "4016"}, at="basic-combat").game
    game.mark(["33aM"], "unsupplied")
    assert efficiency(game, game.units["33aM"]) == 4
    evacuate(game, [game.units["33aM"]], Retreat("3918"))
    assert efficiency(game, game.units["33aM"]) == 5


@pytest.mark.rule("SR 13.1.3", "SR 8.5.8.2")
def test_a_beachhead_supplies_from_a_port_that_is_still_being_cleared(supplied):
    place = {"1/7": "3918", "173": "3916"}
    assert marked(supplied(place=place, sea=OPEN_SEA)) == set(place)
    assert marked(supplied(place=place, sea=OPEN_SEA, beachheads=["3918"])) == set()


@pytest.mark.rule("SR 13.1.4")
def test_marines_aboard_are_in_supply(supplied):
    assert marked(supplied(place={"AMPH1": "gulf-sea", "1/7": "AMPH1"})) == set()


@pytest.mark.rule("SR 13.1.5")
def test_attack_and_movement_are_halved_and_efficiency_falls(supplied):
    game = supplied(place={"173": DESERT, "33aM": BESIDE_IT}, at=("trace-supply", "basic-combat"))
    assert (allowance(game.game, game.units["33aM"]), efficiency(game.game, game.units["173"])) == (3 * SIXTHS, 6)
    game.play(US, f"attack {BESIDE_IT} with 173")
    odds = game.last(BattleFought).odds
    assert (odds.attack, odds.defense) == (2, 2)


@pytest.mark.rule("SR 13.1.5")
@pytest.mark.parametrize("segment", ["elite-movement", "exploitation-movement"])
def test_no_reaction_or_exploitation(supplied, segment):
    game = supplied(place={"173": DESERT, "1/82": "2310"}, sea={"gulf-inshore": US}, at=("trace-supply", segment))
    assert game.refuse(US, f"move 173 to {BESIDE_IT}").rule == "SR 13.1.5"


@pytest.mark.rule("SR 13.1.5")
def test_air_assault_flies_only_on_airmobile_points(supplied):
    setting = {"place": {"1/101": "2706"}, "control": {"2706": US}, "tracks": {("airmobile-points", "US"): 0}}
    supplied(at="basic-movement", **setting).play(US, "fly 1/101 to 2806")
    game = supplied(at=("trace-supply", "basic-movement"), **setting)
    assert "Airmobile" in str(game.refuse(US, "fly 1/101 to 2806"))
    game.set_track("airmobile-points", "US", 1)
    game.play(US, "fly 1/101 to 2806")


@pytest.mark.rule("SR 13.1.5")
def test_artillery_does_not_get_its_uses_back(supplied):
    game = supplied(["ss4-4.25"], place={"Arty/82": DESERT, "Arty/101": "uae"})
    for id in game.units:
        limits.spend(game.game, GUN_FIRED[id], 2)
    game.run("recover")
    limits.renew(game.game, "turn")
    game.run("trace-supply")
    assert [limits.used(game.game, GUN_FIRED[id]) for id in game.units] == [2, 0]


@pytest.mark.rule("SR 13.1.5")
def test_no_replacements_and_no_rebuilding_without_supply(supplied):
    place = {"14IS": DESERT, "44QBH": "2706", "18aG": "eliminated"}
    points = {("replacements", "IRI"): 9}
    game = supplied(
        place=place, reduced=["14IS", "44QBH"], tracks=points, at=("trace-supply", "replacements"), side=IRAN
    )
    assert game.refuse(IRAN, "restore 14IS").rule == "SR 13.1.5"
    assert game.refuse(IRAN, f"rebuild 18aG at {BESIDE_IT}").rule == "SR 13.1.5"
    game.play(IRAN, "restore 44QBH", "rebuild 18aG at 2507")


def test_a_move_that_cuts_a_unit_off_gets_a_warning(supplied):
    view = supplied(place={"33aM": "3917"}, at="basic-movement", side=IRAN).view(IRAN)
    assert [each.label for each in CAUTIONS(view, parse(view, f"fly 33aM to {DESERT}"))] == ["Out of supply"]
    assert CAUTIONS(view, parse(view, "move 33aM to 3916")) == ()
