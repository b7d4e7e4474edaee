from itertools import product

import pytest

import scenarios
from engine.core.errors import Ambiguous, Malformed
from engine.core.orders import Draft, Order
from engine.core.ruleset import Rules
from engine.core.state import Piece, State
from engine.core.tagged import kinds
from engine.core.view import View
from engine.notation import clean, did_you_mean, find_place, find_unit, order_kind, parse, parse_draft, write
from engine.notation.terms import vocabulary
from engine.series.orders import Attack, Embark, Move, Place


def seat(side="allied", scenario="qeshm"):
    """A view with pieces but no decision, so that only the words settle what is meant."""
    pieces = {"1/7": "2208", "2/7": "2208", "1/82": "2310", "2/82": "2310", "AMPH1": "2609", "44QBH": "2209"}
    view = View(scenarios.load(), Rules(), State(scenario, pieces=tuple(Piece(*pair) for pair in pieces.items())))
    view.side = side
    return view


@pytest.mark.parametrize("kind", kinds(Order), ids=lambda kind: kind.tag)
def test_each_example_reads_as_its_order_and_writes_back(kind):
    order = parse(seat(), kind.example)
    assert type(order) is kind
    assert parse(seat(), write(order)) == order


def test_no_verb_names_two_orders():
    verbs = [(word, kind) for kind in kinds(Order) for word in (kind.tag, *kind.synonyms)]
    assert [word for word, kind in verbs if order_kind(word.upper()) is not kind] == []
    assert order_kind("status") is None


def test_the_description_of_a_word_slot_lists_its_words():
    lists = [vocabulary(slot) for kind in kinds(Order) for slot in kind.grammar if slot.kind == "word"]
    assert lists
    assert all(len(words) > 1 and " " not in "".join(words) for words in lists)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ＭＯＶＥ `1/7` to 2\u200b209", "move 1/7 to 2209"),
        ("  Move  1/7,2/7 and 173 Abn to the hex 803. ", "move 1/7 2/7 173 to 0803"),
        ("move 1/1 IH Marine, 44 QBH/SoS, 1/92 Arm to Láft", "move 1/1IH 44QBH 1/92 to 2209"),
        ("move 3–LAR to “Qal’eh Ganj”", "move 3-LAR to 3803"),
        ("move 3 lar lar", "move 3-LAR to 1003"),
        ("march 44 to dar", "move 44QBH to 2408"),
        ("move 1/7 to Laft (2209)", "move 1/7 to 2209"),
        ("move 1/7 2208", "move 1/7 to 2208"),
        ("move via 2409 to 2309 1/7", "move 1/7 to 2309 via 2409"),
        ("move 1/7 from 2208 to 2209", "move 1/7 to 2209"),
        ("move 2208 to 2209", "move 1/7 2/7 to 2209"),
        ("move 2208 2209", "move 1/7 2/7 to 2209"),
        ("move 2208 1/82 to 2209", "move 1/82 1/7 2/7 to 2209"),
        ("move all in 2208 to 2209", "move 1/7 2/7 to 2209"),
        ("move 82 Abn Div to qeshm", "move 1/82 2/82 to 2608"),
        ("fly 1/7 to qeshm airfield", "fly 1/7 to 2310"),
        ("airlift 1/82 to bandar abbas airbase", "airlift 1/82 to 2706"),
        ("retreat 2309", "retreat to 2309"),
        ("retreat all to 2309", "retreat to 2309"),
        ("advance all", "advance"),
        ("attack laft from 2310", "attack 2209 with 1/82 2/82"),
        ("attack with 173 2209", "attack 2209 with 173"),
        ("attack 2209 air=2 chemical lead 173 with 173 1/8", "attack 2209 with 173 1/82 lead 173 air 2 chemical"),
        ("attack on 2209 with 173 and air support 2", "attack 2209 with 173 air 2"),
        ("defend 8 najaf air 2", "defend lead 8Najaf air 2"),
        ("lose 1/82 1/82", "lose 1/82 1/82"),
        ("strike gulf-boats 6", "strike gulf-boats with 6"),
        ("strike Persian Gulf patrol boats with 6 points", "strike gulf-boats with 6"),
        ("sail amph1 sag1 to the Gulf of Oman At Sea Box", "sail AMPH1 SAG1 to oman-sea"),
        ("place 1/7 AMPH1", "place 1/7 at AMPH1"),
        ("embark 1/7 amph1", "embark 1/7 on AMPH1"),
        ("weather storm dry", "weather dry storm"),
        ("hide 1707 2105 real", "hide real at 1707 2105"),
        ("pressure Emirates 5", "pressure uae vp 5"),
        ("convert 0", "convert 0"),
        ("End segment", "done"),
    ],
)
def test_forgiving_input(typed, meant):
    assert write(parse(seat(), typed)) == meant


@pytest.mark.parametrize(
    ("typed", "error", "said"),
    [
        ("", Malformed, "no order"),
        ("mvoe 1/7", Malformed, "Did you mean move?"),
        ("move 1/7", Malformed, "where to, after 'to'. For example: move 1/7 2/7 to 2309"),
        ("move to 2209", Malformed, "needs the units"),
        ("move 1/7 to lfat", Malformed, "Did you mean Laft (2209)?"),
        ("move 44 QHB to laft", Malformed, "Did you mean 44QBH?"),
        ("move 1/7 to 9999", Malformed, "no hex 9999"),
        ("move 1/7 to 173", Malformed, "After 'to' comes where to"),
        ("move 2409 to 2209", Malformed, "no units in 2409"),
        ("move 1/7 to 2309 2409", Ambiguous, "Put 'via' before it"),
        ("move 1/7 to 2309 to 2409", Ambiguous, "only one of"),
        ("move 1/7 to bandar abbas", Ambiguous, "Bandar Abbas (2507) or Bandar Abbas (2606)"),
        ("move AH-64 to 2209", Ambiguous, "AH-64/101 or AH-64/82"),
        ("attack 2209 with 173 suport AH-64/82", Malformed, "Did you mean support?"),
        ("attack 2209 with 173 air", Malformed, "Air Points in support"),
        ("attack 2209 with 173 air lots", Malformed, "a number"),
        ("attack 2209 with 173 air -2", Malformed, "negative"),
        ("convert " + "9" * 900, Malformed, "too large"),
        ("weather dry strom", Malformed, "Did you mean storm?"),
        ("done 2209", Malformed, "no place in 'done'"),
        ("move " + "x" * 900, Malformed, "xxx…"),
        ("move " + "1/7 " * 25_000, Malformed, "too long"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_refusals_say_what_is_wrong_briefly(typed, error, said):
    with pytest.raises(error) as refusal:
        parse(seat(), typed)
    assert said in str(refusal.value)
    assert len(str(refusal.value)) < 200


def test_a_draft_may_be_unfinished():
    assert parse_draft(seat(), "attack laft with") == Draft(Attack, (("target", "2209"),))
    assert write(parse_draft(seat(), "Move 1/7, 2/7")) == "move 1/7 2/7"


def test_every_counter_answers_to_each_of_its_spellings():
    view = seat()
    for counter in view.components.counters.values():
        for spelling in (counter.id, counter.name, *counter.aliases):
            assert find_unit(view, spelling) == counter.id
            assert parse(view, f"move {spelling} to 2209") == Move((counter.id,), "2209")


def test_no_two_ids_run_together():
    view = seat()
    ids = list(view.components.counters)
    for first, half in product(ids[::11], (ids[:40], ids[40:80])):
        order = Embark(tuple(id for second in half for id in (first, second))[:60], "AMPH1")
        assert parse(view, write(order)) == order


def test_every_place_reads_back():
    view = seat()
    for place in (*view.board.hexes, *view.board.boxes, "AMPH1"):
        assert find_place(view, view.name(place)) == place
        assert parse(view, write(Place(("173",), place))) == Place(("173",), place)


def test_a_prefix_prefers_this_game_then_the_callers_own():
    assert find_unit(seat("non-allied", "qeshm"), "1/8") == "1/82"
    assert find_unit(seat("non-allied", "any-old-port"), "1/8") == "1/88"
    assert find_unit(seat("allied", "any-old-port"), "1/8") == "1/82"


def test_a_town_wins_over_an_airfield_of_its_name():
    assert (find_place(seat(), "Konarak"), find_place(seat(), "Konarak airbase")) == ("6018", "6017")


def test_half_a_hex_number_is_no_prefix():
    with pytest.raises(Malformed):
        find_place(seat(), "22")


def test_clean_keeps_lines_and_options():
    assert clean("  New  QESHM,\u00a0gsr‑16.3=2.\n\n`Done`") == "new qeshm gsr-16.3=2\ndone"


def test_did_you_mean_is_silent_when_nothing_is_near():
    assert did_you_mean("statsu", ["status", "units"]) == "Did you mean status?"
    assert did_you_mean("zzz", ["status", "units"]) == ""


@pytest.mark.parametrize("places", [("2604", "AMPH1"), ("AMPH1", "2604"), ("2604", "AMPH1", "2105")])
@pytest.mark.parametrize("keyword", ["at", ""])
def test_a_ship_keeps_its_place_in_a_list_of_places(keyword, places):
    assert parse(seat(), f"hide dummy {keyword} {' '.join(places)}").hexes == places
