import re
from pathlib import Path

import pytest

import scenarios
from scenarios.explanations import Sources, library, numbered, search
from scenarios.explanations.pages import pages

ROOT = Path(__file__).parents[2]
CITATION = re.compile(r"(?:GSR|SR|SS4|SS1) \d+(?:\.\d+)*")


def unexplained(cited):
    return sorted(number for number in set(cited) if number not in library().rules and not library().under(number))


def test_every_rule_that_the_code_or_the_data_cites_is_explained():
    files = [*ROOT.glob("engine/**/*.py"), *ROOT.glob("bot/text/**/*.py"), *ROOT.glob("scenarios/data/*.csv")]
    cited = [number for file in files for number in CITATION.findall(file.read_text("utf-8"))]
    assert len(set(cited)) > 100
    assert unexplained(cited) == []


def test_every_cross_reference_leads_somewhere():
    known = library()
    assert unexplained(number for rule in known.rules.values() for number in CITATION.findall(rule.text)) == []
    assert {number for ruling in known.rulings for number in ruling.rules} <= known.rules.keys()
    assert {each.rule for each in known.abbreviations if each.rule} <= known.rules.keys()


def test_every_constant_is_shown_under_some_rule():
    sources = Sources(scenarios.release())
    shown = {number.name for rule in library().rules.values() for number in sources.numbers(rule)}
    assert sources.components.constants.keys() - shown == set()


@pytest.mark.parametrize("name", ["rules.md", "rules-advanced.md", "rulings.md", "options.md"])
def test_the_manual_is_current(name):
    current = (ROOT / "docs" / name).read_text("utf-8") == pages()[name]
    assert current, "run: python -m scenarios.explanations docs"


@pytest.mark.parametrize("typed", ["GSR 16.8", "gsr-16.8", "gsr16.8", "(GSR 16.08)", "gsr 16.8."])
def test_a_number_is_read_however_it_is_written(typed):
    assert numbered(typed) == ["GSR 16.8"]


@pytest.mark.parametrize(
    ("words", "number"),
    [
        ("retreat across river", "SR 9.8.1"),
        ("stacking", "SR 8.1.1.1"),
        ("how many units can stack in a hex", "SR 8.1.1.1"),
        ("zones of control", "SR 8.2.1"),
        ("paradrops", "SR 8.5.3"),
        ("air defence", "SR 6.6"),
        ("amphibous assault", "SR 8.5.8"),
        ("patrol boats", "GSR 5.5.2.1"),
        ("infiltration", "SR 16.1"),
        ("leave a zoc", "SR 8.2.2"),
        ("out of supply", "SR 19.5"),
        ("interception", "SR 24.4"),
        ("collateral damage", "SR 27.7.4"),
        ("cruise missiles", "GSR 14.0"),
        ("special forces", "SR 20.0"),
    ],
)
def test_words_find_the_rule(words, number):
    assert search(words)[0].number == number


def test_only_the_cells_that_a_pack_changed_are_the_owners():
    units = scenarios.release()["units.csv"]
    row = next(line for line in units.splitlines() if line.startswith("173,"))
    changed = row.replace(",2,3,4,4,7,", ",2,5,4,4,7,").replace("transcribed", "owner")
    origins = Sources({**scenarios.release(), "units.csv": units.replace(row, changed)}).fields("units.csv", "173")
    assert (origins["attack"], origins["defense"], origins["efficiency"]) == ("owner", "printed", "transcribed")


def test_the_list_of_guesses_has_every_estimated_number():
    listing = pages()["rules.md"].partition("## What is still a guess")[2].partition("\n## ")[0]
    constants = scenarios.load().constants
    guessed = {name for name, constant in constants.items() if constant.provenance == "estimated"}
    assert set(re.findall(r"`([\w.-]+)`", listing)) & constants.keys() == guessed
    assert "| Counters | `units.csv` |" in listing
