import re

import pytest

SAMPLE = """
import pytest

@pytest.mark.rule("GSR 5.5.2")
def test_itself(): pass

@pytest.mark.rule("SR 9.7", "GSR 5.5.2.1")
def test_under(): pass

@pytest.mark.rule("GSR 5.5.21")
def test_lookalike(): pass

@pytest.mark.rule("GSR 5.5")
def test_above(): pass

@pytest.mark.rule("SS4 5.5.2")
class TestSupplement:
    def test_inherited(self): pass

def test_unmarked(): pass
"""


@pytest.fixture
def run(pytester):
    pytester.makeini("[pytest]\nmarkers = rule\nasyncio_default_fixture_loop_scope = function")
    pytester.makepyfile(SAMPLE)
    return lambda *arguments: pytester.runpytest("-p", "tests.rule_selection", "-rp", *arguments)


def passed(result):
    return sorted(re.findall(r"^PASSED .*::test_(\w+)$", result.stdout.str(), re.MULTILINE))


@pytest.mark.parametrize(
    ("arguments", "names"),
    [
        (["--rule", "GSR 5.5.2"], "itself under"),
        (["--rule", " gsr  5.5.2."], "itself under"),
        (["--rule", "gsr-5.5.21"], "lookalike"),
        (["--rule", "SS4"], "inherited"),
        (["--rule", "SR 9", "--rule", "SS4 5.5"], "inherited under"),
        (["--rule", "SR 9", "--rule", "SS4 5.5", "-k", "not inherited"], "under"),
        ([], "above inherited itself lookalike under unmarked"),
    ],
)
def test_a_rule_selects_its_own_tests_and_those_under_it(run, arguments, names):
    result = run(*arguments)
    assert passed(result) == names.split()
    assert result.ret == pytest.ExitCode.OK


def test_a_rule_that_no_test_has_is_an_error_even_beside_a_good_one(run):
    result = run("--rule", "GSR 5.5.2", "--rule", "GSR 5.5.3")
    assert "No collected test is marked with 'GSR 5.5.3'." in result.stdout.str()
    assert passed(result) == []
    assert result.ret == pytest.ExitCode.INTERRUPTED


def test_xdist_selects_and_refuses_in_the_same_way(run, monkeypatch, pytestconfig):
    monkeypatch.setenv("PYTHONPATH", str(pytestconfig.rootpath))
    assert passed(run("-n2", "--rule", "GSR 5.5.2")) == ["itself", "under"]
    refused = run("-n2", "--rule", "GSR 9")
    assert "No collected test is marked with 'GSR 9'." in refused.stdout.str()
    assert refused.ret == pytest.ExitCode.TESTS_FAILED
