"""The options on land and sea as players meet them: prompts, buttons, narration, pictures, doctrine and the umpire."""

from random import Random

import pytest

from bot.text.labels import choice_label
from bot.text.narration import narrate
from bot.text.prompts import prompt
from engine.core.choices import check, next_choices
from engine.core.errors import Illegal
from engine.options.ground.persistent_chemicals import Contamination
from engine.players.advice import hints
from engine.players.doctrine import Doctrine, consult
from engine.umpire import correct
from render.badges import on_unit
from render.markers import marker, markers
from tests.positions import advanced

US, IRAN = "allied", "non-allied"
FIGHT = {"173": "2309", "1/82": "2309", "44QBH": "2409"}


def plain(spans):
    return "".join(getattr(span, "text", span) for span in spans)


def confused():
    game = advanced(place=FIGHT, control={"2309": "allied"}, options=["ss4-4.8"], at="basic-combat", rolls=[9])
    game.play(US, "attack 2409 with 173 1/82")
    return game


def reinforced():
    game = advanced(place=FIGHT, control={"2309": "allied"}, options=["ss4-4.15"], at="basic-combat")
    game.play(US, "attack 2409 with 173 1/82", "sof")
    return game


def offshore():
    return advanced(place={"SAG1": "2609"}, detected=["SAG1"], options=["ss4-4.17"], at="drone-boats", side=IRAN)


@pytest.mark.parametrize(
    ("position", "said", "buttons"),
    [
        (confused, "failed its command check by 6", {"Take the column", "Roll for a SNAFU"}),
        (reinforced, "shifts it 1 column your way", {"No special forces", "Special forces"}),
        (offshore, "You have 4 attacks left", {"Hold the boats back", "Unmanned boats"}),
    ],
)
def test_each_question_has_its_facts_its_buttons_and_a_standing_answer(position, said, buttons):
    game = position()
    view = game.view(IRAN)
    assert said in plain(prompt(view))
    assert {choice_label(view, choice) for choice in next_choices(view)} == buttons
    order = consult(view, Doctrine(), Random(0)).order
    check(view, order)
    assert order == hints(view, Random(0))[0]


def test_a_snafu_is_told():
    game = confused()
    events = game.rolls(6, 0, 5).play(IRAN, "snafu")
    told = plain(narrate(game.components, events))
    assert "Allied SNAFU, column clear 5" in told
    assert "radios are jammed" in told


@pytest.mark.parametrize(
    ("option", "setting", "verb"),
    [
        ("ss4-4.12.4", {"place": {"MDTF1": "2507"}, "at": "missile-strikes"}, "salvo"),
        ("ss4-4.22", {"turn": 0, "at": "missile-strikes", "side": IRAN}, "contaminate"),
        ("ss4-4.18.1", {"place": {"1/25": "uae"}, "marks": {"1/25": ["lift-2"]}}, "ferry"),
    ],
)
def test_hints_use_the_new_orders(option, setting, verb):
    game = advanced(options=[option], **setting)
    assert hints(game.view(game.waiting[0]), Random(0))[0].tag == verb


def test_the_umpire_sets_the_markers_and_the_map_shows_them():
    options = ["ss4-4.18.1", "ss4-4.20", "ss4-4.22"]
    game = advanced(place={"1/25": "2409"}, options=options)
    correct(game.game, "works 2409 entrenched then lifts 1/25 1 then chemicals 2409 on")
    assert on_unit(game.view(), game.units["1/25"]) == ("lift-1", "entrenched")
    assert game.get(Contamination).places == ("2409",)
    (chemicals,) = markers(game.view())["2409"]
    assert (str(chemicals), marker(chemicals, 40).image().size) == ("persistent chemicals", (40, 40))
    with pytest.raises(Illegal, match="without the option"):
        correct(advanced(place={"1/25": "2409"}).game, "works 2409 entrenched")


def test_special_forces_in_a_battle_are_on_the_map():
    assert [str(each) for each in markers(reinforced().view())["2409"]] == ["Allied special forces"]


def test_the_movement_prompt_recalls_what_is_unfinished():
    marks = {"1/25": ["lift-1"], "173": ["entrenching"]}
    place = {"1/25": "uae", "173": "2409", "TR1": "oman-sea", "2/25": "TR1"}
    said = plain(prompt(advanced(place=place, marks=marks, options=["ss4-4.10", "ss4-4.18.1", "ss4-4.20"]).view(US)))
    assert all(words in said for words in ("Aboard transports: 2/25", "Short of a lift: 1/25", "stay put: 173"))


async def test_help_lists_an_options_orders_only_in_a_game_that_has_it(room):
    assert "entrench" not in (await room.do("ann", "help orders")).text()
    await room.do("ann", "new qeshm ss4-4.20")
    listed = (await room.do("ann", "help orders")).text()
    assert ("entrench 44QBH" in listed, "snafu" in listed) == (True, False)
