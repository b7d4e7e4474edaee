"""What only a real position can settle: groups of units, shared names, completion and the round trip."""

from random import Random

import pytest

from engine.core.choices import check, next_choices
from engine.core.errors import Ambiguous, Illegal
from engine.notation import complete, parse, parse_draft, write
from engine.notation.parsing import viable
from engine.simulation import PLAYERS

BEACH = {"173": "2310", "1/82": "2310", "AH-64/82": "2310", "1/7": "2409", "44QBH": "2410"}


def meant(game, text, side="allied"):
    return write(parse(game.view(side), text))


def texts(game, text):
    return [full for _, full in complete(game.view("allied"), text)]


def test_a_hex_means_the_units_there_that_the_order_can_take(position):
    game = position(place=BEACH)
    assert meant(game, "move 2310 to 2309") == "move 173 1/82 to 2309"
    game.play("allied", "move 1/7 to 2310")
    assert meant(game, "move 2310 to 2309") == "move 173 1/82 to 2309"


def test_all_attackers_are_those_in_contact(position):
    game = position(place={**BEACH, "2/82": "2608"}, at="basic-combat", control={"2310": "allied"})
    assert meant(game, "attack suza with all lead 1/82") == "attack 2410 with 173 1/82 1/7 lead 1/82"
    assert meant(game, "attack suza with 2310 support all") == "attack 2410 with 173 1/82 support AH-64/82"


def test_units_too_weak_alone_attack_together(position):
    game = position(place={"1/7": "2310", "2/7": "2310", "AH-64/82": "2310", "8Najaf": "2410"}, at="basic-combat")
    assert meant(game, "attack 2410 with 2310") == "attack 2410 with 1/7 2/7"


def test_a_group_that_cannot_obey_is_refused_by_the_rule(position):
    refusal = position(place=BEACH).refuse("allied", "move 2310 to 2410")
    assert isinstance(refusal, Illegal)
    assert "Enemy units hold" in str(refusal)


def test_placing_all_takes_those_that_wait_and_may_go_there(opening):
    game = opening("qeshm")
    game.play("non-allied", "place 8 Najaf at Suza")
    assert meant(game, "place all at laft", "non-allied") == "place 1/23 2/23 44QBH at 2209"


def test_a_name_for_two_hexes_is_plain_when_one_is_legal(position):
    game = position(
        place={"173": "2407", "44QBH": "2507", "8Najaf": "2606"}, at="basic-combat", control={"2407": "allied"}
    )
    assert meant(game, "attack bandar abbas with 173") == "attack 2507 with 173"
    with pytest.raises(Ambiguous):
        meant(position(place={"173": "2506"}), "move 173 to bandar abbas")


def test_completion_finishes_verbs_units_and_places(position):
    game = position(place=BEACH)
    assert texts(game, "mo") == ["move"]
    assert texts(game, "Move 17") == ["Move 173"]
    assert complete(game.view("allied"), "move 173 to la") == [("to Laft (2209)", "move 173 to 2209")]
    assert texts(game, "move 173 gavarzin g") == ["move 173 to 2309"]


def test_completion_offers_only_what_is_legal(position):
    game = position(place=BEACH, at="basic-combat", tracks={("air-points", "allied"): 2}, control={"2310": "allied"})
    assert sorted(texts(game, "")) == ["attack", "done"]
    assert texts(game, "attack ") == ["attack 2410"]
    assert texts(game, "attack 2410 with 173 air ") == ["attack 2410 with 173 air 1", "attack 2410 with 173 air 2"]
    assert texts(game, "attack 2410 with 173 sup") == ["attack 2410 with 173 support AH-64/82"]


def test_a_finished_word_leads_on_to_the_next(position):
    assert "move 173 to 2309" in texts(position(place=BEACH), "move 173")


def test_completion_goes_back_for_a_slot_that_was_skipped(position):
    game = position(place=BEACH, at="basic-combat", tracks={("air-points", "allied"): 2})
    assert texts(game, "attack 2410 with 173 1/7 air 1 lead 17") == ["attack 2410 with 173 1/7 air 1 lead 173"]


def test_completion_never_raises_and_is_short(position):
    game = position(place={**BEACH, "2/82": "uae"})
    assert len(texts(game, "drop 2/82 on ")) == 25
    for text in ("xyzzy ", "move 9999 ", "drop Mi-28 ", "attack ", "x" * 100_000):
        assert texts(game, text) == []
    for text in ("move to to ", "move to 2309 1/", "=", "\0"):
        assert len(texts(game, text)) <= 25
    assert complete(game.view("non-allied"), "move ") == complete(game.view(), "") == []


@pytest.mark.parametrize("scenario", ["qeshm", "any-old-port", "persian-incursion"])
def test_a_random_players_orders_and_drafts_survive_writing(opening, scenario):
    game, rng = opening(scenario).game, Random(scenario)
    for number in range(120):
        if game.outcome:
            break
        view = game.view(game.waiting[0])
        order = PLAYERS["random"](view, rng)
        text = write(order)
        assert parse(view, text) == order
        check(view, parse(view, f" {text.upper().replace(' ', ',  ')}."))
        if number % 6 == 0:
            verb = next(next_choices(view, None, rng.shuffle))
            draft = next(next_choices(view, verb.draft, rng.shuffle), verb).draft
            assert parse_draft(view, write(draft)) == draft
            for _, full in complete(view, text[: rng.randrange(len(text))])[:3]:
                assert viable(view, parse_draft(view, full))
        game.play(view.side, order)
