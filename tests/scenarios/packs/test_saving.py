"""Files as people and spreadsheets save them."""

import io
import re
import struct
import zipfile
from datetime import datetime, time
from functools import cache

import pytest

import scenarios
from bot.cli import main
from scenarios import packs
from tests.scenarios.packs.packing import FORMAT_1, applied, as_csv, as_workbook, exported, refusal

pytestmark = pytest.mark.usefixtures("unrehearsed")

ROWS = [["id", "attack", "stacking", "nation"], ["'1/7", "4", "1.5", "US"], ["44QBH", "6", "1", "IRI"]]
CLEAN = as_csv(ROWS)
NUMBERS = [ROWS[0], ["1/7", 4.0, 1.5, "US"], [], ["44QBH", 6, 1, "IRI"]]

WAYS = {
    "semicolons and decimal commas": lambda: as_csv(ROWS, delimiter=";").replace(".", ","),
    "quoted decimal commas": lambda: CLEAN.replace("1.5", '"1,5"'),
    "tabs in UTF-16": lambda: as_csv(ROWS, delimiter="\t").encode("utf-16"),
    "UTF-16 without a mark": lambda: CLEAN.encode("utf-16-be"),
    "a byte-order mark": lambda: CLEAN.encode("utf-8-sig"),
    "Windows-1252": lambda: ("Unités corrigées\n" + CLEAN.replace("'", "’")).encode("cp1252"),
    "capitals": CLEAN.upper,
    "small letters": CLEAN.lower,
    "old Mac lines": lambda: CLEAN.replace("\r\n", "\r"),
    "blank rows and a title": lambda: "My units, by id,,\n\n" + CLEAN.replace("\r\n", "\n,,,\n\n"),
    "a separator line": lambda: "sep=;\n" + as_csv(ROWS, delimiter=";"),
    "spaces": lambda: CLEAN.replace(",", " ,\xa0").replace("44", "44 "),
    "other columns first": lambda: as_csv([["", *reversed(row), ""] for row in ROWS]),
    "each line in one cell": lambda: as_csv([[",".join(row)] for row in ROWS]),
    "a text formula": lambda: CLEAN.replace("'1/7", '"=""1/7"""'),
    "scientific format": lambda: CLEAN.replace(",4,", ",4.00E+00,"),
    "a workbook": lambda: as_workbook(Notes=[["To do"]], Sheet2=NUMBERS),
    "a zip from a Mac": lambda: packs.zipped(
        {"p/units.csv": CLEAN.encode(), "__MACOSX/p/._units.csv": b"\0\5", "p/.DS_Store": b"\0", "p/read me.txt": b"Hi"}
    ),
    "a workbook in a zip": lambda: packs.zipped({"units.xlsx": as_workbook(units=NUMBERS)}),
}


@cache
def clean():
    return applied({"units.csv": CLEAN}).bundle


@pytest.mark.parametrize("way", WAYS)
def test_every_way_of_saving_reads_alike(way):
    assert applied({"Units (1).CSV": WAYS[way]()}).bundle == clean() != scenarios.release()


def test_a_whole_export_survives_capitals_lost_zeros_and_meaningless_names():
    files = {}
    for number, name in enumerate(packs.export(scenarios.release())):
        rows = [[re.sub(r"^'0?(?=\d{3}$)|^'", "", cell).upper() for cell in row] for row in exported(name)]
        # Nothing but their names tells these two apart.
        files[name if name in ("dogfight.csv", "ranged-combat.csv") else f"Book{number}.csv"] = as_csv(
            rows, delimiter=";"
        )
    assert applied(files).changes == ()


@pytest.mark.parametrize(
    "date", ["7-Jan", "01-Jul", "1/7/2026", "07.01.2026", "2026-01-07 00:00:00", "7. Jan", "46029"]
)
def test_a_date_that_fits_one_unit_is_that_unit(date):
    assert applied({"units.csv": f"id,attack\n{date},9"}).changes[0].startswith("units.csv, 1/7: attack")


@pytest.mark.parametrize("date", ["Jan-82", "1982-01-01", "1/1/1982"])
def test_a_month_and_year_is_a_unit_too(date):
    assert applied({"units.csv": f"id,attack\n{date},9"}).changes == ("units.csv, 1/82: attack 3 → 9",)


def test_a_date_that_fits_two_units_is_named():
    message = refusal({"units.csv": "id,attack\n2-Jan,9"})
    assert "units.csv, row 2, column id" in message and "1/2 or 2/1" in message


def dated(rows, day_first):
    """As a spreadsheet in 2026 would hold cells that were typed with no apostrophe."""

    def cell(text):
        if match := re.fullmatch(r"'(\d\d?)/(\d\d?)", text):
            first, second = map(int, match.groups())
            month, day = (second, first) if day_first else (first, second)
            if month <= 12 and day <= (28 if month == 2 else 31):
                return datetime(2026, month, day)
            if first <= 12:
                return datetime(second + (2000 if second < 30 else 1900), first, 1)
        if match := re.fullmatch(r"'(\d+):(\d+)", text):
            return time(*map(int, match.groups()))
        return text.removeprefix("'") or None

    return [list(map(cell, row)) for row in rows]


@pytest.mark.parametrize("day_first", [False, True])
def test_the_other_dates_of_a_sheet_show_which_way_round_they_are(day_first):
    names = ("units", "combat-results", "combat-columns", "movement-costs")
    sheets = {name: exported(f"{name}.csv") for name in names}
    sheets["combat-results"][1][1] = "'2/1"
    workbook = as_workbook(**{name: dated(rows, day_first) for name, rows in sheets.items()})
    assert applied({"pack.xlsx": workbook}).changes == ("combat-results.csv, -3: column 1 1/1R → 2/1",)


def test_a_lone_result_that_became_a_date_is_named():
    message = refusal({"combat-results.csv": "roll,3\n1,2-Jan"})
    assert "row 2, column 3" in message and "after an apostrophe" in message


def test_a_counters_three_values_in_one_cell():
    assert applied({"units.csv": "id,values\n173,3-3-5"}).changes == ("units.csv, 173: defense 4 → 3, movement 4 → 5",)
    assert applied({"units.csv": "id,values\n173,3/3/2003"}).changes == (
        "units.csv, 173: defense 4 → 3, movement 4 → 3",
    )
    assert "could have been 2-3-4, 3-2-4" in refusal({"units.csv": "id,values\n173,2/3/2004"})


def test_turns_costs_and_odds_that_a_spreadsheet_has_converted():
    files = {
        "allocations.csv": "scenario,turns,track,owner,amount\nqeshm,3-Feb,replacements,IRI,3",
        "movement-costs.csv": "terrain;leg;motorized\nhighway;0,5;0,333333\ncity link;2-Jan;01. Feb\n"
        "river or ferry;1;2",
        "combat-columns.csv": 'terrain,1,2,4,13\nurban,01:03,1:02:00 AM,"1,5:1",10:01',
    }
    assert applied(files).changes == ()


def test_a_formula_that_was_never_worked_out_is_not_taken_for_a_blank():
    assert "is a formula" in refusal({"units.xlsx": as_workbook(units=[["id", "attack"], [173, "=1+2"]])})


def zip_of(size, method=zipfile.ZIP_DEFLATED, name="units.csv"):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method, compresslevel=1) as archive:
        archive.writestr(name, b"\n" * size)
    return data.getvalue()


def lying(data):
    """Its directory says that the member is ten bytes long."""
    at = data.rindex(b"PK\1\2") + 24
    return data[:at] + struct.pack("<I", 10) + data[at + 4 :]


UNUSABLE = {
    "at most 2 MB": lambda: b"x" * (2**21 + 1),
    "unpacks to at most 8 MB": lambda: zip_of(9 * 2**20),
    "Send only its tables": lambda: zip_of(9 * 2**20, name="xl/workbook.xml"),
    "damaged or cut short": lambda: lying(zip_of(9 * 2**20)),
    "unusual compression": lambda: zip_of(10, zipfile.ZIP_BZIP2),
    "a zip inside a zip": lambda: packs.zipped({"inner.zip": zip_of(10)}),
    "at most 500 entries": lambda: packs.zipped({f"{n}.csv": b"" for n in range(501)}),
    "at most 10,000 rows": lambda: b"id,attack\n" + b"173,2\n" * 10_000,
    "at most 500 characters": lambda: b"id,name\n173," + b"x" * 501,
    "too many cells or styles": lambda: packs.zipped({"xl/workbook.xml": b"", "xl/styles.xml": b"<xf/>" * 60_000}),
    "workbook is damaged": lambda: zip_of(10, name="xl/workbook.xml"),
    "save it as CSV or XLSX": lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0",
    "this is empty": lambda: b"",
    "there is no table": lambda: packs.zipped({"map.png": b"x"}),
}


@pytest.mark.parametrize("cause", UNUSABLE)
def test_what_cannot_be_used_is_refused_with_its_cause(cause):
    assert cause in refusal({"units.csv": UNUSABLE[cause]()})


def test_the_command_line_exports_and_checks(tmp_path, capsys):
    folder = tmp_path / "pack"
    assert (main(["pack", "export", str(folder)]), main(["pack", "check", str(folder)])) == (0, 0)
    assert "no changes" in capsys.readouterr().out
    assert main(["pack", "check", str(FORMAT_1 / "constants.csv"), str(FORMAT_1 / "hexes.csv")]) == 0
    assert "constants.csv, stacking: value 4 → 5" in capsys.readouterr().out
    (folder / "units.csv").write_text("id,attack\n173,many")
    assert main(["pack", "check", str(folder)]) == 1
    assert "units.csv, row 2, column attack" in capsys.readouterr().err
    assert main(["pack", "check", str(tmp_path / "nowhere")]) == 1
    assert main(["pack", "export", str(folder)]) == 1
    assert (folder / "units.csv").read_text() == "id,attack\n173,many"


def test_the_command_line_lists_changes_where_the_output_has_no_arrows(monkeypatch):
    output = io.TextIOWrapper(io.BytesIO(), encoding="ascii")
    monkeypatch.setattr("sys.stdout", output)
    assert main(["pack", "check", str(FORMAT_1 / "constants.csv")]) == 0
    assert b"stacking: value 4 \\u2192 5" in output.buffer.getvalue()
