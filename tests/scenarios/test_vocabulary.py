import pickle

import pytest

import scenarios
from engine.components.vocabulary import Constant, Constants, Limit, Limits, Mark, NumberedMark, Track, missing_rows
from engine.core.features import modules_in
from scenarios import DataError
from scenarios.loader import release

modules_in("engine")
modules_in("bot.text")


@pytest.fixture
def scratch(monkeypatch):
    """What a test declares is forgotten afterwards."""
    for kind in (Constant, Track, Mark):
        monkeypatch.setattr(kind, "declared", set(kind.declared))
    monkeypatch.setattr(Constants, "open_families", list(Constants.open_families))


def test_every_declared_name_has_a_row():
    components = scenarios.load()
    assert missing_rows(components.constants, components.tracks) == {}


def test_every_row_is_declared():
    components = scenarios.load()
    others = components.constants.keys() - Constant.declared
    assert [name for name in others if not any(family.fullmatch(name) for family in Constants.open_families)] == []
    assert components.tracks.keys() == Track.declared


@pytest.mark.parametrize(
    ("declare", "complaint"),
    [
        (lambda: Constant("stakcing"), "constants.csv: .* stakcing"),
        (lambda: Constants("air-divisor-{}", ("storm", "fog")), "constants.csv: .* for air-divisor-fog$"),
        (lambda: Constants("fog-{}"), "constants.csv: .* fog-"),
        (lambda: Track("smas"), "tracks.csv: .* smas"),
    ],
)
def test_loading_names_a_missing_row(scratch, declare, complaint):
    declare()
    not_yet_loaded = {**release(), "tracks.csv": release()["tracks.csv"] + "vocabulary,Vocabulary,9\n"}
    with pytest.raises(DataError, match=complaint):
        scenarios.load(not_yet_loaded)


def test_a_family_refuses_a_key_that_it_does_not_have(scratch):
    costs = Constants("intervention-{}-{}", [("UK", 1)])
    assert costs["UK", 1] == "intervention-UK-1"
    with pytest.raises(KeyError, match="no key"):
        costs["UK", 2]


def test_a_stored_name_declares_nothing_even_when_sent_to_a_worker():
    assert pickle.loads(pickle.dumps(Track.stored("smas"))) == "smas"
    assert "smas" not in Track.declared


def test_a_numbered_mark_is_stored_as_one_word():
    active = NumberedMark("active")
    assert active[2] == "active-2"
    assert active.among(("active-2", "moved")) == 2
    assert active.among(("moved",)) is None


def test_a_limit_is_stored_under_its_pattern_filled_in():
    assert Limits("phase", "fired {}")["2604"] == Limit("phase", "fired 2604")
    assert Limits("turn", "{}:withdrew from {}")["allied", "2410"] == Limit("turn", "allied:withdrew from 2410")
