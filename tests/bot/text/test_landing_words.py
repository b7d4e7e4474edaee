"""A newcomer who types what each prompt shows gets the marines ashore, and so does one who follows the hints."""

from random import Random

from bot.messages import Code
from bot.text import narrate, prompt, status, unit_list
from engine.notation import write
from engine.players.advice import hints
from engine.series.beachheads import beachheads
from tests.engine.series.naval.coast import MARINES, OPEN_SEAS, SEGMENTS, US, afloat, at_sea


def plain(spans):
    return "".join(getattr(span, "text", span) for span in spans)


def shown(game, verb):
    """Return the first order with that verb that the prompt spells out."""
    codes = (span.text for span in prompt(game.view(US)) if isinstance(span, Code))
    return next(code for code in codes if code.startswith(verb))


def test_the_prompts_lead_from_the_open_sea_to_a_beachhead():
    game = afloat(ship="gulf-sea", at=(*SEGMENTS, *SEGMENTS))
    assert "sail AMPH1 to an Inshore Box now" in plain(prompt(game.view(US)))
    game.play(US, "sail AMPH1 to gulf-inshore")
    assert "in your next movement segment" in plain(prompt(game.view(US)))
    game.play(US, "done", "done")
    told = narrate(game.components, game.play(US, *shown(game, "sail AMPH1").split("; ")))
    assert "when the combat segment begins" in plain(told)
    game.play(US, "done")
    assert "Place a beachhead at" in plain(prompt(game.view(US)))
    game.play(US, "beachhead")
    assert {game.where(id) for id in MARINES.split()} == set(beachheads(game))


def test_the_hints_do_the_same():
    game = afloat(ship="gulf-sea", at=(*SEGMENTS, *SEGMENTS, *SEGMENTS), place={"3-LAR": "AMPH1"})
    verbs = []
    while game.decisions:
        order = hints(game.view(US), Random(0))[0]
        verbs.append(order.tag)
        game.rolls(9, 9).play(US, write(order))
    assert verbs.index("sail") < verbs.index("assault") < verbs.index("beachhead")
    assert not game.at("AMPH1")
    assert len(beachheads(game)) == 1


def test_the_prompt_says_what_bars_an_assault_and_that_marines_can_still_fly():
    text = plain(prompt(afloat(patrol_boats={"persian-gulf": 2}).view(US)))
    assert "patrol boats bar any landing" in text
    assert "lifts 1 stacking point of marines off AMPH1" in text


def test_it_shows_how_to_disembark_at_a_beachhead():
    game = afloat(ship="2411", beachheads=["2311"], control={"2311": US})
    assert shown(game, "disembark 1/7") == f"disembark {MARINES} to 2311"


def test_a_beachhead_that_is_about_to_go_is_warned_of_and_its_return_is_shown():
    game = at_sea(beachheads=["2311"], at=SEGMENTS)
    assert "lost when this segment ends" in plain(prompt(game.view(US)))
    assert "placed again from turn 3" in plain(narrate(game.components, game.play(US, "done")))
    assert "Beachhead 1 may be placed again from turn 3" in plain(status(game.view(US)))
    assert "placed again from turn 3" in plain(unit_list(game.view(US), "BH1"))


def test_an_amphs_figures_are_in_its_profile():
    assert "carries 4 stacking points of marines" in plain(unit_list(afloat().view(US), "AMPH1"))


def test_a_combat_segment_that_is_open_only_for_a_beachhead_offers_no_support(position):
    place = {"AMPH1": "2411", "1/7": "2311"}
    game = position(place=place, control={"2311": US}, at="basic-combat", side=US, **OPEN_SEAS)
    text = plain(prompt(game.view(US)))
    assert "No unit of yours can attack now." in text
    assert "beachhead" in text
    assert "support UNIT" not in text


def test_a_ship_is_listed_with_the_range_of_its_support():
    assert "AMPH1 support 2, range 1" in plain(unit_list(afloat().view(US)))
