import re

import pytest

import scenarios
from scenarios import packs
from scenarios.packs.layouts import LAYOUTS
from tests.scenarios.packs.packing import FORMAT_1, applied, as_csv, exported, refusal

pytestmark = pytest.mark.usefixtures("unrehearsed")


def test_an_unchanged_export_changes_nothing():
    result = applied({"pack.zip": packs.zipped(packs.export(scenarios.release()))})
    assert (result.changes, result.notes) == ((), ())
    assert scenarios.digest(result.bundle) == scenarios.digest(scenarios.release())


def test_sorting_the_rows_or_sending_some_changes_nothing():
    files = {}
    for name, data in packs.export(scenarios.release()).items():
        header, *rows = data.decode().splitlines()
        files[name] = "\n".join([header, *sorted(rows, reverse=True)[::2]])
    assert applied(files).bundle == scenarios.release()


def test_every_column_of_the_data_can_be_corrected():
    for layout in LAYOUTS:
        header = scenarios.release()[layout.file].partition("\n")[0].split(",")
        assert set(header) - set(layout.columns) <= {"provenance", "printed_fields", "estimated_fields"}


def test_a_spreadsheet_finds_no_formula_date_time_or_leading_zero_in_an_export():
    cells = {cell for layout in LAYOUTS for row in exported(layout.file) for cell in row}
    assert {"'1/7", "'1/2", "'2-3", "'1:3", "'0803", "'-/1R", "'+1", "173", "2209", "-3"} <= cells
    assert not [cell for cell in cells if re.fullmatch(r"[=+@].*|-\D.*|-|0\d+|[\d.]+([-/:][\d.]+)+", cell)]


def test_estimates_come_first():
    header, *rows = exported("units.csv")
    provenances = [row[header.index("provenance")] for row in rows]
    assert set(provenances[: provenances.count("estimated")]) == {"estimated"}


def test_a_changed_row_is_the_owners_and_the_rest_are_as_they_were():
    result = applied({"units.csv": "id,attack\n173,5\n1/82,3"})
    assert result.changes == ("units.csv, 173: attack 3 → 5",)
    before, after = scenarios.load().counters, scenarios.load(result.bundle).counters
    assert (after["173"].full.attack, after["173"].provenance) == (5, "owner")
    assert [id for id in before if before[id] != after[id]] == ["173"]


def test_a_corrected_field_of_a_hex_is_no_longer_an_estimate():
    hex = scenarios.load(applied({"hexes.csv": "id,place\n803,Girash"}).bundle).board.hexes["0803"]
    assert (hex.place, hex.provenance, hex.estimated_fields) == ("Girash", "owner", ())


def test_a_pack_of_format_1_still_loads():
    bundle = packs.apply(scenarios.release(), packs.read_paths([FORMAT_1])).bundle
    data = scenarios.load(bundle)
    assert (data.counters["1/10"].full.attack, data.counters["75Rgr"].full.stacking) == (5, 0.5)
    assert data.board.hexes["0803"].terrain == "rough"
    assert data.board.between("0107", "0207") == {"primary"}
    assert "hexsides.csv, 0107 0206 bridge: removed" in packs.changes(scenarios.release(), bundle)
    assert (str(data.charts.combat_result(1, -3)), data.constants["stacking"].value) == ("2/1", 5)
    assert [arrival.unit for arrival in data.scenarios["raid"].arrivals] == ["75Rgr", "44QBH", "1/7", "2/7"]
    replacements = [a for a in data.scenarios["qeshm"].allocations if (a.track, a.owner) == ("replacements", "IRI")]
    assert [list(allocation.turns) for allocation in replacements] == [[2, 3, 4]]
    assert packs.apply(bundle, packs.read_paths([FORMAT_1])).bundle == bundle
    assert applied(packs.export(bundle), bundle).bundle == bundle


def test_a_copied_row_adds_where_an_edited_row_replaces():
    files = {"hexsides.csv": "a,b,feature,original\n207,107,secondary,secondary\n107,207,river,secondary"}
    assert applied(files).changes == ("hexsides.csv, 0107 0207 river: added",)


def test_a_scenario_is_made_by_renaming_anothers_rows():
    files = {}
    for name in ("scenarios.csv", "schedule.csv", "allocations.csv", "special-rules.csv"):
        header, *rows = exported(name)
        text = as_csv([header, *(["rematch", *row[1:]] for row in rows if row[0] == "qeshm")])
        files[name] = text.replace("Qeshm If You Can", "Rematch")
    known = scenarios.load(applied(files).bundle).scenarios
    assert known["qeshm"] == scenarios.load().scenarios["qeshm"]
    assert {a.unit for a in known["rematch"].arrivals} == {a.unit for a in known["qeshm"].arrivals}


def test_a_step_moves_by_its_order():
    result = applied({"sequences.csv": "sequence,phase,step,who,order\nstandard,Air and naval,clear-mines,allied,35"})
    assert result.changes == ("sequences.csv, standard: its steps are in another order",)
    assert scenarios.load(result.bundle).scenarios["qeshm"].sequence[3].step == "clear-mines"


def test_a_blank_number_keeps_its_value_and_a_blank_name_goes():
    result = applied({"units.csv": "id,attack,aliases,notes\n173,,,check this"})
    assert result.changes == ("units.csv, 173: aliases 173rd → (none)",)
    assert "'notes'" in result.notes[0] and "row 2, column attack" in result.notes[1]


def test_corrections_carry_over_to_a_later_release():
    corrected = applied({"units.csv": "id,attack,remove\n173,5,\nMSU-IRI/3,,yes"}).bundle
    later = applied({"units.csv": "id,defense\n173,9"}).bundle
    counters = scenarios.load(packs.carry(corrected, scenarios.release(), later).bundle).counters
    assert (counters["173"].full.attack, counters["173"].full.defense, "MSU-IRI/3" in counters) == (5, 9, False)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("units.csv", "Mine\n\nid,attack\n173,lots", "units.csv, row 4, column attack: write a whole number"),
        ("units.csv", "id,attack\n173,2.5", "row 2, column attack: write a whole number (it is '2.5')"),
        ("my units.csv", "id,attack\n1/82,3\n173,100", "my units.csv, row 3, column attack:"),
        ("units.csv", "id,attack\n44QHB,3", "no row for '44QHB'. Did you mean 44QBH?"),
        ("units.csv", "id,atack\n173,3", "row 1, column atack: there is no such column: did you mean attack?"),
        ("units.csv", "id,attack,Attack\n173,3,4", "two columns have this name"),
        ("units.csv", "id,attack\n173,3\n173,4", "row 3, column attack: 173 is also in row 2"),
        ("units.csv", "id,attack\n,3", "row 2, column id: this says which row it is"),
        ("units.csv", "attack,defense\n3,4", "there is no header with the column id"),
        ("units.csv", "id,stacking\n173,0,5", "row 2: there are more cells than column names"),
        ("units.csv", 'id,attack,notes\n173,3,"oops\n1/82,4,', "row 2: a quotation mark is out of place"),
        ("units.csv", "id,attack\n173,=1+2", "'=1+2' is a formula"),
        ("units.csv", "id,name\n173,A\x1b[2J", "a character that can't be shown"),
        ("units.csv", "id,remove\n173,yes", "schedule.csv, the row for qeshm 173 (not in this pack), column units"),
        ("combat-results.csv", "roll,1\n0,#NAME?", "is a formula or its error"),
        ("constants.csv", "name,value\nstackin,3", "Did you mean stacking"),
        ("constants.csv", "name,remove\nstacking,x", "the rules need every row"),
        ("nations.csv", "id,side\nOM,non-allied", "put back 'allied'"),
        ("pack.csv", "format\n3", "reads packs of formats 1 to 2"),
    ],
)
def test_an_error_says_where_and_what_to_do(name, text, message):
    assert message in refusal({name: text})


def test_every_bad_cell_is_named_at_once():
    message = refusal({"units.csv": "id,attack\n173,x\n1/82,3\n2/82,y", "hexes.csv": "id,terrain\n803,jungle"})
    assert [line.partition(":")[0] for line in message.splitlines()] == [
        "hexes.csv, row 2, column terrain",
        "units.csv, row 2, column attack",
        "units.csv, row 4, column attack",
    ]
