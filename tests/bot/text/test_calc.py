import pytest

import scenarios
from bot.messages import Code
from bot.text import calc
from engine.core.errors import Illegal, Malformed


def answer(text):
    return "".join(getattr(span, "text", span) for span in calc(scenarios.load(), text))


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("combat odds=5:1 terrain=urban roll=0", "1/2R"),
        ("combat odds=5:1 terrain=urban shift=2 drm=-2 roll=3", "-/1R"),
        ("combat odds=9:4 terrain=flat roll=3", "-/1R"),
        ("combat odds=2:1 terrain=flat roll=3", "-/2"),
        ("combat odds=2:1 terrain=flat remainder roll=3", "-/1R"),
        ("combat 1:4 flat roll=0", "1/1R"),
        ("combat 1:1 flat efficiency=6 roll=0", "1/3R"),
        ("combat 1:1 flat efficiency=-6 artillery=2 defending-artillery=1 roll=5", "1/-"),
        ("combat 2:1 flat air=4 support=5 defending-air=2 roll=9", "-/2"),
        ("combat 2:1 flat formations=6 nations china roll=2", "1/2"),
        ("combat odds=9:4 terrain=flat remainder roll=3", "-/1R"),
        ("combat odds=3:2 terrain=highland roll=5", "2/1"),
        ("combat odds=1.5:1 terrain=mountain roll=1", "1/1R"),
        ("combat odds=20:1 terrain=flat shift=3 drm=-9 roll=0", "-/4R"),
        ("combat odds=1:3 terrain=urban shift=-2 drm=9 roll=9", "4/-"),
        ("combat 3:1 rough city town formations=2 air=3 roll=4", "1/2"),
        ("combat 2:1 flat air=4 support=5 roll=9", "-/2"),
        ("combat 2:1 flat town airfield installation roll=4", "1/2"),
        ("combat 2:1 flat hexsides=5 branches=3 defending-air=2 roll=5", "1/2"),
        ("Combat  Odds = 5 : 1, Terrain=URBAN, roll=0.", "1/2R"),
        ("air-defense air=contested roll=0", "*1"),
        ("air defence firer-supremacy defended armor roll=1", "*4"),
        ("air-defense air=firer-advantage escort=2 roll=5", "no effect"),
        ("paradrop rough roll=6", "safe"),
        ("paradrop rough zone roll=6", "a step is lost"),
        ("paradrop flat roll=8", "safe"),
        ("paradrop flat roll=9", "a step is lost"),
        ("paradrop rough advanced roll=6", "Strike 1"),
        ("sea control roll=2", "non-Allied"),
        ("sea-control roll=5", "contested"),
        ("sea-control carriers=2 ships=1 asw=1 submarines=2 roll=2", "Allied"),
        ("sea-control enemy-ships=2 enemy-islands=1 missiles=2 roll=7", "non-Allied"),
        ("sea-control supremacy roll=5", "contested"),
        ("contested sea movement roll=5", "arrives"),
        ("sea-movement mines=2 ships=1 roll=5", "aborts"),
        ("sea-movement asw=1 submarines=4 roll=3", "aborts"),
        ("sea-movement missile roll=8", "aborts, and cargo loses a step"),
        ("clearing marker=4 roll=4", "cleared"),
        ("clearing marker=4 iran roll=4", "not cleared"),
        ("clearing marker=6 efficiency=7 site=city stack=1 roll=6", "not cleared, and a step is lost"),
        ("clearing marker=6 efficiency=7 site=city stack=1 roll=7", "cleared"),
        ("strike points=6 roll=2", "2 hits"),
        ("strike points=6 roll=3", "1 hit"),
        ("strike points=6 roll=7", "a miss"),
        ("strike points=5 roll=2", "2 hits"),
        ("weather dry roll=6", "clear"),
        ("weather wet roll=7", "storm"),
        ("weather wet after-storm roll=9", "overcast"),
        ("air-points turn=2 side=allied roll=4", "10 points"),
        ("air-points turn=6 allied roll=0 inshore-carriers=1 carriers=1", "23 points"),
        ("air-points turn=1 non-allied roll=4 airbases-lost=2 lost=1", "2 points"),
        ("air-points turn=1 non-allied roll=9", "2 points"),
        ("air-points turn=1 non-allied storm roll=2", "2 points"),
        ("air-points turn=9 non-allied roll=9", "0 points"),
        ("mine-clearing roll=4", "no effect"),
        ("mine-clearing ship roll=5", "a marker falls by 1"),
        ("bridge blow roll=6", "destroyed"),
        ("bridge blow enemy roll=6", "no effect"),
        ("bridge repair storm enemy roll=3", "repaired"),
        ("bridge repair storm enemy roll=4", "no effect"),
        ("automatic-victory attempt=1 roll=1", "play on"),
        ("automatic-victory attempt=3 roll=3", "victory"),
        ("automatic-victory attempt=5 roll=5", "play on"),
        ("automatic-victory attempt=9 roll=5", "victory"),
        ("sortie submarine roll=5", "the ship is damaged"),
        ("detection roll=3", "not found"),
        ("gulf allies saudi-arabia vp=6 roll=9", "it agrees"),
        ("gulf allies saudi-arabia intervention vp=5 roll=5", "it refuses"),
        ("gulf-allies uae opposed roll=0", "it refuses"),
        ("gulf-allies oman commonwealth roll=4", "it agrees"),
        ("gulf-allies qatar commonwealth roll=3", "it refuses"),
        ("ssm-reinforcement real=4 roll=0", "+2 Naval SSM Points"),
        ("ssm-reinforcement real=4 points=3 roll=0", "+1 Naval SSM Point"),
        ("ssm-reinforcement real=4 roll=5", "no effect"),
        ("retreat efficiency=6 roll=7", "it loses a step"),
        ("retreat efficiency=6 stand roll=6", "the defenders stay"),
        ("overrun helicopter roll=0", "it is destroyed"),
        ("overrun roll=3", "none is lost"),
    ],
)
def test_a_roll_gives_the_charts_result(text, result):
    assert f"-> {result}." in answer(text)


def test_without_a_roll_each_result_has_its_chance():
    lines = answer("combat odds=5:1 terrain=urban").splitlines()
    assert lines[:8] == [
        "Combat at 5:1 in urban terrain: column 8",
        "  10% 1/2R (on 0)",
        "  10% -/1 (on 1)",
        "  10% -/1R (on 2)",
        "  20% 1/1R (on 3-4)",
        "  10% 1/2 (on 5)",
        "  20% 1/1 (on 6-7)",
        "  10% 1/- (on 8)",
    ]


def test_named_modifiers_are_listed_with_their_rules():
    assert "Modifier -2: air -3 (SR 9.6.1); town +1 (SR 9.6.2)." in answer("combat 2:1 flat air=3 town")


def test_the_odds_bring_their_remainder_once():
    assert "Modifier -1: remainder (SR 9.2.2.1)." in answer("combat 9:4 flat")
    assert answer("combat 9:4 flat remainder") == answer("combat 9:4 flat")
    assert "remainder" not in answer("combat 8:4 flat")


def test_movement_costs_are_exact():
    assert "mechanized: 1/3" in answer("movement highway mechanized")
    assert "leg: 2 1/2" in answer("movement primary-road leg river enter-zone")
    assert "leg: prohibited" in answer("movement marsh storm")
    assert "light: 4" in answer("movement marsh storm")
    assert "leg: 2" in answer("movement mountain leg mountain-infantry")
    assert "mechanized: 3" in answer("movement flat crossing")
    assert "light: prohibited" in answer("movement flat crossing storm")


def test_an_unknown_clearing_marker_is_answered_for_each_value():
    assert [line.split()[4] for line in answer("clearing").splitlines() if "marker" in line] == list("3456")


@pytest.mark.rule("SR 8.4.1.1", "SR 8.4.1.6")
@pytest.mark.parametrize(
    ("words", "total"),
    [
        *(("iran", 2), ("iran combined", 3), ("iran recapture", 6)),
        *(
            ("site=urban installations=1", 2),
            ("site=city installations=2", 1),
            ("installations=1", 3),
        ),
    ],
)
def test_the_modifiers_of_a_clearing(words, total):
    assert f"= {total} ->" in answer(f"clearing marker=5 roll=4 efficiency=4 {words}")


def test_every_example_in_the_index_works():
    examples = [span.text for span in calc(scenarios.load(), "") if isinstance(span, Code) and "calc " in span.text]
    assert len(examples) >= 12
    assert all(answer(example.removeprefix("calc ")) for example in examples)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("combta", "Did you mean combat?"),
        ("combat terrain=flat", "needs odds"),
        ("combat odds=3:1", "needs terrain"),
        ("combat odds=3:0 flat", "attack against defense"),
        ("combat odds=lots flat", "attack against defense"),
        ("combat 3:1 terrain=rouhg", "Did you mean rough?"),
        ("combat 3:1 flat twon", "Did you mean town?"),
        ("combat 3:1 flat rough", "given twice"),
        ("combat 3:1 flat roll=10", "from 0 to 9"),
        ("combat 3:1 flat drm=99999999999", "whole number"),
        ("combat 3:1 flat air", "needs a value"),
        ("combat 3:1 flat town=7", "takes no value"),
        ("combat 3:1 flat air=5", "from 0 to 4"),
        ("combat 3:1 flat ?", "no word"),
        ("strike points=7", "from 1 to 6"),
        ("clearing stack=2", "needs site"),
        ("movement flat roll=2", "no roll"),
        pytest.param("combat " + "x" * 100_000, "too long", id="long"),
        ("asw level=3", "the ASW Level is a modifier (SR 7.4.2)"),
        ("asw search level=3", "asw=N to 'calc sea-control'"),
        ("infiltration", "needs efficiency=N"),
    ],
)
def test_bad_input_is_refused_with_a_reason(text, said):
    with pytest.raises(Malformed) as refusal:
        answer(text)
    assert said in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("airstrike rating=5 hardened pilot=-2 roll=2", "Strike 2"),
        ("airstrike rating=5 flat targeted=2 overcast roll=1", "X"),
        ("airstrike by=hq flat overcast roll=1", "Strike 2"),
        ("airstrike cruise ship roll=5", "no effect"),
        ("airstrike weasel track aaa roll=4", "no effect"),
        ("interdiction rating=4 highland helicopter roll=1", "Interdiction 2"),
        ("collateral airbase marker=1 hardened roll=1", "an air unit loses a step, its owner's choice"),
        ("collateral airbase marker=1 roll=3", "an air unit loses a step, its owner's choice"),
        ("collateral helicopter x nuclear roll=3", "it is eliminated"),
        ("recon ssm rough revealed roll=5", "detected"),
        ("targeting roll=5", "no effect"),
        ("raid airfield flat brigade roll=1", "Strike 1"),
        ("raid sams roll=4", "no effect"),
        ("survival us raid roll=7", "they get away"),
        ("survival fr interdiction roll=7", "they are lost"),
        ("infiltration efficiency=7 terrain=rough roll=6", "it stays, with Strike 1"),
        ("electronic-detection non-allied ru-prc roll=4", "detected"),
        ("air-combat dogfight firer=6 target=1 pilot=-2 roll=5", "destroyed"),
        ("air combat stand-off firer=4 target=4 older-missiles roll=3", "the firer gains the advantage"),
        ("air-detection value=6 hq awacs=2 roll=4", "detected early"),
        ("air-detection local stealth roll=0", "not detected"),
        ("sam value=8 weasels=1 roll=0", "aborted"),
        ("aaa value=2 us-ship roll=6", "+1 to its roll"),
        ("recovery roll=2", "the Flown Box"),
        ("listen allied awacs=3 roll=5", "detected"),
        ("naval-detection carriers=1 restricted roll=7", "area detection"),
        ("resupply hq roll=3", "it fails"),
        ("surrender efficiency=4 roll=5", "it surrenders"),
        ("demolition brigade enemy roll=1", "Strike 2"),
        ("nuclear-yield non-allied roll=3", "it fails"),
        ("withdrawal attacks=2 roll=6", "it withdraws"),
        ("escalation markers=2 roll=2", "global thermonuclear war"),
    ],
)
def test_the_advanced_charts(text, result):
    assert f"-> {result}." in answer(text)


def test_the_advanced_charts_have_an_index_of_their_own():
    examples = [span.text for span in calc(scenarios.load(), "advanced") if isinstance(span, Code)][2:]
    assert len(examples) >= 20
    assert all(answer(example.removeprefix("calc ")) for example in examples)
    assert "Allied air superiority" in answer("air-superiority allied=7 non-allied=2")
    with pytest.raises(Illegal, match="no column"):
        answer("airstrike rating=1 hardened")


@pytest.mark.rule("SR 20.2.1")
def test_no_raid_interdicts_an_urban_hex():
    with pytest.raises(Illegal, match="urban hex"):
        answer("raid target=roads terrain=urban")
