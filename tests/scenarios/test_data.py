"""These tests check the data that ships, and what the loader says about data that is wrong."""

from fractions import Fraction

import pytest

import scenarios
from engine.games import ruleset
from engine.series.ground.stacking import overstacked
from scenarios import DataError

DATA = scenarios.load()


def face(side):
    return side and (side.attack, side.defense, side.movement, side.efficiency, side.stacking)


@pytest.mark.parametrize(
    ("ids", "mobility", "full", "reduced"),
    [
        ("173 1/82 2/82 3/82 4/25", "light", (3, 4, 4, 7, 1), (2, 2, 4, 6, 1)),
        ("3/25 1/10 2/10 3/10", "leg", (3, 4, 4, 7, 1), (2, 2, 4, 6, 1)),
        ("1/101 2/101 3/101", "leg", (3, 4, 24, 7, 1), (2, 2, 24, 6, 1)),
        ("1/25 2/25", "mechanized", (4, 5, 8, 7, 2), (2, 3, 6, 6, 2)),
        ("1/1 2/1 3/1 1/3 2/3 3/3 1/4 2/4 3/4 1/5 2/5 3/5 1/7 2/7 3/7", "leg", (1, 1, 4, 7, 0.5), None),
        ("1-LAR 3-LAR 4-LAR", "motorized", (2, 2, 6, 7, 1), None),
        ("1ArmBn", "mechanized", (3, 2, 8, 7, 1), None),
        ("2Gurka 2RAR 40/3Cdo 42/3Cdo 45/3Cdo", "light", (1, 1, 4, 7, 0.5), None),
        ("11Gds 56Gds 83Gds 108/7Gds 51/106Gds", "light", (2, 3, 4, 6, 1), (1, 2, 4, 5, 1)),
        ("127/Abn 128/Abn 130/Abn 131/Abn", "light", (2, 2, 4, 6, 1), (1, 1, 4, 5, 1)),
        ("133/Abn 134/Abn", "mechanized", (3, 4, 7, 6, 2), (2, 2, 7, 5, 2)),
        ("HQ-82 HQ-MEF", "light", (0, 2, 4, 7, 1), (0, 1, 4, 6, 1)),
        ("MSU-US/1 MSU-USMC", "motorized", (0, 3, 4, 3, 2), None),
        ("1/23 2/23", "light", (2, 2, 5, 6, 1), (1, 1, 5, 5, 1)),
        ("25Cdo 35Cdo 45Cdo 1/58 2/58 3/58 33aM 2IS 15IHM 110SF", "light", (2, 2, 5, 5, 1), (1, 1, 5, 4, 1)),
        ("1/1IH 2/1IH 3/1IH 1/2 2/2 3/2 1/HSS 2/HSS 3/HSS", "leg", (1, 1, 4, 5, 0.5), None),
        ("3AH", "leg", (2, 2, 4, 5, 1), (1, 1, 4, 4, 1)),
        ("1/88 2/88 3/88 1/92 2/92 3/92", "mechanized", (4, 3, 8, 4, 1), (2, 2, 8, 4, 1)),
        ("37Ind 38Ind 72Ind 1HH 38Zol 21IR", "mechanized", (4, 3, 8, 4, 1), (2, 2, 8, 4, 1)),
        ("71Ind 1/77 2/77 3/77", "mechanized", (3, 3, 8, 4, 1), (2, 2, 8, 4, 1)),
        ("19Fajr 8Najaf 14IH 7Valiasr 41Sar 5Nasr", "leg", (4, 4, 4, 4, 2), (2, 2, 4, 4, 1)),
        ("1/30 2/30 3/30 14IS 44QBH 18aG 1SaS 3HM 48FI 57AF 2JA 40SZ", "leg", (2, 2, 4, 4, 1), (1, 1, 4, 4, 1)),
    ],
)
def test_ground_counters(ids, mobility, full, reduced):
    for id in ids.split():
        counter = DATA.counters[id]
        assert (counter.mobility, face(counter.full), face(counter.reduced)) == (mobility, full, reduced), id


@pytest.mark.parametrize(
    ("ids", "support", "reach", "reduced"),
    [
        ("AH-64/82 AH-64/101", 2, 16, 1),
        ("AH-1Z/1 AH-1Z/2 AH-1/1 AH-1/2", 1, 12, None),
        ("Tiger Zhi-10", 1, 14, None),
        ("CVN1 CVN2 CVN3 CVN4 AMPH1 AMPH2 AMPH3", 2, 1, None),
        ("SAG1", 3, 2, None),
    ],
)
def test_helicopters_and_ships(ids, support, reach, reduced):
    for id in ids.split():
        full, back = DATA.counters[id].full, DATA.counters[id].reduced
        assert (full.support, full.range, back and back.support) == (support, reach, reduced), id


@pytest.mark.rule("SR 2.8.1")
def test_every_us_brigade_is_one_of_the_printed_kinds():
    brigades = [each.full for each in DATA.counters.values() if (each.branch, each.size) == ("USA", "brigade")]
    assert {(each.attack, each.defense, each.movement) for each in brigades} == {(3, 4, 4), (3, 4, 24), (4, 5, 8)}


def test_no_iranian_ground_value_claims_a_source():
    iranian = [counter for counter in DATA.counters.values() if counter.nation == "IRI" and counter.ground]
    # Depots and MSUs are the same in every game of the series.
    iranian = [counter for counter in iranian if counter.kind not in ("depot", "msu")]
    assert {counter.provenance for counter in iranian} == {"estimated"}


def test_the_charts_are_read_exactly():
    charts = DATA.charts
    assert charts.combat_columns["flat"][Fraction(3, 2)] == 8
    assert [str(charts.combat_result(7, roll)) for roll in (-9, -3, 3, 12, 20)] == ["-/2R", "-/2R", "1/2", "2/-", "2/-"]
    assert charts.movement_costs["highway"]["mechanized"] == 2
    assert charts.movement_costs["mountain"]["motorized"] is None
    assert str(charts.air_defense[0]["firer superiority"]) == "*2"


@pytest.mark.parametrize("scenario", DATA.scenarios.values(), ids=DATA.scenarios)
def test_every_step_of_a_sequence_has_a_rule(scenario):
    assert {row.step for row in (*scenario.setup, *scenario.sequence)} <= set(
        ruleset((), scenario.advanced, scenario.variant).steps
    )


def edited(file, old, new):
    text = scenarios.release()[file]
    assert old in text
    return {file: text.replace(old, new, 1)}


@pytest.mark.parametrize(
    ("file", "old", "new", "row", "column"),
    [
        ("units.csv", "173 Abn,US,", "173 Abn,XX,", 2, "nation"),
        ("units.csv", "173 Abn,,2,3,4", "173 Abn,,2,two,4", 2, "attack"),
        ("units.csv", "173 Abn,,2,3,4", "173 Abn,,2,3,0", 2, "defense"),
        ("units.csv", "\n1/82,", "\n173,", 3, "id"),
        ("hexes.csv", "0101,highland", "0101,lava", 2, "terrain"),
        ("hexes.csv", "0102,", "0101,", 3, "id"),
        ("hexsides.csv", "0107,0206", "0107,0909", 2, "b"),
        ("boxes.csv", "diego-garcia oman-sea", "diego-garcia oman-sea uae", 2, "adjacent"),
        ("gates.csv", "uae,2614", "uae,9999", 2, "hexes"),
        ("combat-results.csv", "-3,1/1R", "-3,1-1R", 2, "1"),
        ("combat-columns.csv", "urban,1:3", "urban,1:0", 2, "1"),
        ("movement-costs.csv", "flat,1,", "flat,1/5,", 2, "leg"),
        ("constants.csv", "overcast-from,6", "overcast-from,six", 2, "value"),
        ("constants.csv", "GSR 4.0,printed", "GSR 4.0,rumour", 2, "provenance"),
        ("constants.csv", "Lowest weather roll", "Lowest, weather roll", 2, ""),
        ("scenarios.csv", "staged-setup", "hasty-setup", 2, "setup"),
        ("sequences.csv", "open-scenario,,", "open-scenario,iran,", 2, "who"),
        ("schedule.csv", "1/1IH 2/1IH", "1/1IH 9/9", 2, "units"),
        ("schedule.csv", "3/1IH,", "1/1IH,", 3, "units"),
        ("schedule.csv", "2507 2606", "2507 2699", 2, "where"),
        ("schedule.csv", "2606,2507", "2606,atlantis", 2, "default"),
        ("allocations.csv", "airmobile-points", "jetpacks", 2, "track"),
        ("allocations.csv", ",IRI,", ",Persia,", 2, "owner"),
        ("allocations.csv", "qeshm,0,", "qeshm,3-1,", 2, "turns"),
        ("special-rules.csv", "qeshm,,", "kish,,", 2, "scenario"),
    ],
)
def test_an_error_names_its_file_row_and_column(file, old, new, row, column):
    with pytest.raises(DataError) as raised:
        scenarios.load(edited(file, old, new))
    assert (raised.value.file, raised.value.row, raised.value.column) == (file, row, column)
    assert str(raised.value).startswith(f"{file}, row {row}")


def test_a_chart_needs_all_its_rows():
    with pytest.raises(DataError, match="no row for marsh"):
        scenarios.load(edited("movement-costs.csv", "marsh,", "swamp,"))


def test_text_that_is_not_csv_is_a_data_error():
    with pytest.raises(DataError, match="can't be read as CSV"):
        scenarios.load({"tracks.csv": "id,name,most\n" + "x" * 200_000})


def test_a_file_saved_by_a_spreadsheet_loads():
    text = "\ufeff" + scenarios.release()["units.csv"].replace("\n", ",\r")
    assert scenarios.load({"units.csv": text}).counters == DATA.counters


def test_a_corrected_number_changes_the_game_and_the_digest(position):
    corrected = scenarios.load(edited("constants.csv", "\nstacking,4", "\nstacking,1"))
    game = position(place={"173": "2409", "1/82": "2409"}, components=corrected)
    assert overstacked(game.game, "allied") == ("2409",)
    assert corrected.digest != DATA.digest


def test_older_data_gains_the_constants_that_it_lacks():
    assert scenarios.load(edited("constants.csv", "\nstacking,4", "\nretired,4")).constants["stacking"].value == 4
