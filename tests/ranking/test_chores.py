"""The tables of jobs that code does by hand."""

import tomllib
from pathlib import Path
from re import _parser

import pytest

from nextlib.base.patterns import is_pattern
from nextlib.catalogue import catalogue_of
from nextlib.ecosystems import ECOSYSTEMS
from nextlib.manifests.code import Source
from nextlib.ranking.code.chores import chores_in, shown
from nextlib.ranking.code.text import Text
from nextlib.ranking.roster import BY_PURPOSE

LONGEST_REPEAT, MOST_STEPS, LITERAL_START = 2000, 400_000, 3


@pytest.fixture(params=sorted(ECOSYSTEMS))
def ecosystem(request, monkeypatch):
    monkeypatch.delenv("NEXTLIB_CATALOGUE", raising=False)
    return request.param


def is_shown(chore, code):
    text = Text(Source(f"file{number}", code, is_test=False) for number in range(chore.least))
    return shown(chore, {chore.part: text}) is not None


def test_each_chore_is_seen_in_its_example_and_not_in_a_near_miss(ecosystem):
    cases = tomllib.loads((Path(__file__).with_name("chores") / f"{ecosystem}.toml").read_text())["case"]
    found = [
        (chore.library, is_shown(chore, case["shows"]), is_shown(chore, case["does_not"]))
        for chore, case in zip(chores_in(ecosystem), cases, strict=True)
    ]
    assert found == [(case["library"], True, False) for case in cases]


def test_chores_name_only_what_the_catalogue_has(ecosystem):
    catalogue = catalogue_of(ecosystem)
    for chore in chores_in(ecosystem):
        assert catalogue.get(chore.library).is_vouched, chore.library
        assert not catalogue.retirement(chore.library, "=9999"), chore.library
        for name in (*chore.unless, *(name for group in chore.beside for name in group)):
            is_purpose = name.removeprefix(BY_PURPOSE) in catalogue.purposes
            assert is_purpose if name.startswith(BY_PURPOSE) else is_pattern(name) or catalogue.get(name), (
                name
            )


def choices(parsed):
    """An upper bound on the ways in which a pattern can be tried at one place."""
    count = 1
    for kind, value in parsed:
        if kind in (_parser.MAX_REPEAT, _parser.MIN_REPEAT, _parser.POSSESSIVE_REPEAT):
            least, most, inner = value
            assert most <= LONGEST_REPEAT
            count *= 1 if kind == _parser.POSSESSIVE_REPEAT else (most - least + 1) * choices(inner) ** most
        elif kind == _parser.BRANCH:
            count *= max(map(choices, value[1]))
        elif kind in (_parser.SUBPATTERN, _parser.ASSERT, _parser.ASSERT_NOT):
            count *= choices(value[-1])
    return count


def test_patterns_start_with_plain_text_and_cannot_run_away(ecosystem):
    for chore in chores_in(ecosystem):
        for pattern in (*chore.patterns, *chore.settled_by):
            parsed = _parser.parse(pattern)
            assert [kind for kind, _ in parsed[:LITERAL_START]] == [_parser.LITERAL] * LITERAL_START, pattern
            assert choices(parsed) <= MOST_STEPS, pattern
