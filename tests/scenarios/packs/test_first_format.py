"""Release 0.1's packs are read as corrections to that release's data, and the present ones are never taken for them."""

import csv
import io
import zipfile
from pathlib import Path

import pytest

import scenarios
from scenarios import checks, packs
from scenarios.packs import first_release
from scenarios.packs.carrying import for_a_game_under_way, for_a_new_game
from tests.scenarios.packs.packing import applied, as_csv, refusal

pytestmark = pytest.mark.usefixtures("unrehearsed")

OLD = first_release.data()
FIRST = {"pack.csv": "format\n1"}
# The SHA-256 that release 0.1 gave its own data, by which its games pinned it.
DIGEST = "38260aeda8f1c0bead9be2875ab02ff0e244f7ba6a8c9ae382cd6b0abe078d77"


def old_export():
    with zipfile.ZipFile(Path(__file__).parents[2] / "bot/formats/release-0.1/pack.zip") as pack:
        return {name: pack.read(name).decode("utf-8-sig") for name in pack.namelist()}


def edited(text, key, **cells):
    """Return a table with other cells in the row whose first cell is the key."""
    header, *rows = csv.reader(io.StringIO(text))
    (row,) = (row for row in rows if row[0] == key)
    for column, cell in cells.items():
        row[header.index(column)] = cell
    return as_csv([header, *rows], lineterminator="\n")


def test_the_record_is_the_releases_data():
    assert scenarios.digest(OLD) == DIGEST


def test_no_file_of_an_old_export_changes_anything_when_it_is_sent_alone():
    for name, text in old_export().items():
        assert applied({name: text}).changes == (), name


def test_an_old_file_sent_alone_makes_only_its_owners_change():
    result = applied({"movement-costs.csv": edited(old_export()["movement-costs.csv"], "marsh", leg="5")})
    (change,) = result.changes
    assert change.startswith("movement-costs.csv, marsh: leg ") and change.endswith("→ 5")
    assert "from release 0.1" in result.notes[0]


def test_an_old_file_is_known_by_its_values_when_its_other_columns_are_deleted():
    header, *rows = csv.reader(io.StringIO(edited(old_export()["units.csv"], "44QBH", attack="9")))
    kept = [header.index(column) for column in ("id", "attack", "defense")]
    (change,) = applied({"units.csv": as_csv([row[at] for at in kept] for row in (header, *rows))}).changes
    assert change.startswith("units.csv, 44QBH: attack ") and change.endswith("→ 9")


def test_an_old_value_is_a_correction_in_any_file_that_is_not_of_the_release():
    costs = "terrain,leg\nurban,1/2"
    assert applied({"movement-costs.csv": costs}).changes == ("movement-costs.csv, urban: leg 1 → 1/2",)
    assert applied({"movement-costs.csv": costs, **FIRST}).changes == ()
    assert applied({"movement-costs.csv": "terrain,leg,format 2\nurban,1/2,", **FIRST}).changes


def test_a_present_export_of_the_old_counters_is_not_misread():
    pinned = for_a_game_under_way(OLD).bundle
    files = packs.export(pinned)
    assert files["pack.csv"].split() == [b"format", b"2"]
    counters = scenarios.load(applied({"units.csv": files["units.csv"]}).bundle).counters
    assert counters["173"].full == scenarios.load(pinned).counters["173"].full != scenarios.load().counters["173"].full


def test_a_file_of_a_later_format_is_refused():
    assert "formats 1 to 2, not '3'" in refusal({"units.csv": "id,attack,format 3\n173,5,"})


@pytest.mark.parametrize("manifest", [FIRST, {}])
def test_a_correction_to_a_constant_that_has_gone_is_reported_by_name(manifest):
    result = applied({"constants.csv": "name,value\nstacking-division,9\nstacking,5", **manifest})
    assert result.changes == ("constants.csv, stacking: value 4 → 5",)
    assert "constants.csv: stacking-division" in result.notes[0]


def test_a_row_that_its_owner_confirmed_keeps_all_of_its_values():
    text = edited(old_export()["movement-costs.csv"], "urban", provenance="owner")
    (change,) = applied({"movement-costs.csv": text}).changes
    assert "urban: leg 1 → 1/2" in change


def test_a_bad_cell_of_an_old_pack_is_refused_by_its_own_row():
    text = edited(old_export()["movement-costs.csv"], "rough", leg="steep")
    row = next(number for number, line in enumerate(text.splitlines(), 1) if line.startswith("rough,"))
    assert f"movement-costs.csv, row {row}, column leg" in refusal({"movement-costs.csv": text, **FIRST})


def test_an_old_row_that_is_copied_under_another_key_does_not_replace_the_first():
    text = old_export()["hexsides.csv"]
    row = next(line for line in text.splitlines() if line.startswith("'0107,'0207,secondary"))
    copy = row.replace("secondary", "river", 1)
    assert applied({"hexsides.csv": text + copy, **FIRST}).changes == ("hexsides.csv, 0107 0207 river: added",)


def test_a_game_under_way_keeps_its_counters_and_schedule_and_takes_the_new_charts():
    pinned = for_a_game_under_way(OLD).bundle
    data, present = scenarios.load(pinned), scenarios.load()
    assert checks.faults(pinned) == []
    assert (data.charts, data.constants) == (present.charts, present.constants)
    assert data.scenarios["qeshm"].sequence == present.scenarios["qeshm"].sequence
    assert (data.counters["173"].full.attack, data.counters["173"].full.defense) == (2, 3)
    assert {each.unit: each.turn for each in data.scenarios["persian-incursion"].arrivals}["1/1"] == 2
    assert data.counters["BH1"].beachhead


def test_a_new_game_takes_the_present_data_whole():
    assert for_a_new_game(OLD) == packs.Carried(scenarios.release())


@pytest.mark.parametrize("carry", [for_a_game_under_way, for_a_new_game])
def test_stored_corrections_stay_and_those_with_no_place_are_named(carry):
    constants = edited(edited(OLD["constants.csv"], "stacking", value="5"), "stacking-division", value="9")
    units = edited(OLD["units.csv"], "44QBH", attack="9")
    sequences = OLD["sequences.csv"].replace("standard,Air and naval,clear-mines,allied,\n", "")
    carried = carry({**OLD, "constants.csv": constants, "units.csv": units, "sequences.csv": sequences})
    data = scenarios.load(carried.bundle)
    assert (data.constants["stacking"].value, data.counters["44QBH"].full.attack) == (5, 9)
    assert carried.lost == ("constants.csv: stacking-division", "sequences.csv: standard")


def test_a_correction_that_the_new_rules_cannot_use_costs_a_game_no_other():
    constants = edited(edited(OLD["constants.csv"], "stacking", value="5"), "overcast-from", value="99")
    carried = for_a_game_under_way({**OLD, "constants.csv": constants})
    assert carried.lost == ("constants.csv: overcast-from",)
    assert scenarios.load(carried.bundle).constants["stacking"].value == 5


@pytest.mark.parametrize("carry", [for_a_game_under_way, for_a_new_game])
def test_an_owners_own_sequence_is_still_sound(carry):
    lines = OLD["sequences.csv"].splitlines(keepends=True)
    own = [
        line.replace("standard", "own", 1) for line in lines if line.startswith("standard,") and "petroleum" not in line
    ]
    heads = edited(OLD["scenarios.csv"], "qeshm", sequence="own")
    carried = carry({**OLD, "sequences.csv": "".join([*lines, *own]), "scenarios.csv": heads})
    steps = [row.step for row in scenarios.load(carried.bundle).scenarios["qeshm"].sequence]
    assert checks.faults(carried.bundle) == []
    assert "petroleum" not in steps
    assert "hex-control" in steps


@pytest.mark.parametrize("carry", [for_a_game_under_way, for_a_new_game])
def test_a_constant_that_has_become_several_corrects_each_and_one_with_a_new_meaning_is_named(carry):
    constants = edited(edited(OLD["constants.csv"], "recovery-other", value="2"), "build-msu", value="3")
    carried = carry({**OLD, "constants.csv": edited(constants, "build-depot", value="5")})
    values = {name: figure.value for name, figure in scenarios.load(carried.bundle).constants.items()}
    assert [values[f"aborted-ready-{base}"] for base in ("iran", "home", "gulf")] == [2, 2, 3]
    assert (values["build-depot"], values["build-msu"], carried.lost) == (5, 1, ("constants.csv: build-msu",))


def test_an_own_sequence_without_air_strikes_gains_none_of_the_steps_that_came_of_them():
    lines = OLD["sequences.csv"].splitlines(keepends=True)
    own = [f"own{line[8:]}" for line in lines if line.startswith("advanced,") and "air-strikes" not in line]
    heads = edited(OLD["scenarios.csv"], "tactical-surprise", sequence="own")
    carried = for_a_game_under_way({**OLD, "sequences.csv": "".join([*lines, *own]), "scenarios.csv": heads})
    steps = {row.step for row in scenarios.load(carried.bundle).scenarios["tactical-surprise"].sequence}
    assert "missile-impacts" in steps
    assert not steps & {"air-strikes", "hq-strikes", "aerial-mining"}


def test_the_present_export_changes_nothing():
    assert applied(packs.export(scenarios.release())).changes == ()
