"""Rows that a grown checkout's short list goes without."""

import json

import pytest

from nextlib import Advisor, Question
from nextlib.advice.situation import situations
from nextlib.ranking.code.doubts import WEIGHTS, Doubt, Doubts
from nextlib.ranking.pipeline import shortlist
from nextlib.ranking.source import Candidate, Evidence, Sign, SourceInfo, Switch

GROWN = "express cors pino typescript eslint prettier pg ioredis nanoid ms commander chalk yaml luxon sharp"
WEB = dict.fromkeys(GROWN.split(), "*")
FILES = {"package.json": WEB, "src/main.ts": ""}


class Offering:
    info = SourceInfo("starter", "listed", 100, 10, None)

    def __init__(self, *candidates):
        self.candidates = lambda *_: list(candidates)

    def __contains__(self, library):
        return True

    def evidence(self, used, libraries):
        return [Evidence("", 9, 100) for _ in libraries]


def offer(library, chance, **more):
    return Candidate(library, 0, "starter", chance, **more)


@pytest.fixture
def stack_of(advise, tmp_path):
    def stack(files):
        advise(files)
        return situations(Advisor(local_settings=False).resources, Question.about(tmp_path))[0].stack

    return stack


def listed(stack, *candidates, k=10, novelty=0):
    return [pick.candidate.library for pick in shortlist([Offering(*candidates)], stack, k, novelty).picks]


def doubt(stack, library):
    return Doubts(stack, stack.code).about(stack.knowledge.get(library))


@pytest.mark.parametrize(
    ("files", "options", "is_cut"),
    [
        (FILES, {}, True),
        (FILES, {"k": 11}, False),
        (FILES, {"novelty": 0.5}, False),
        ({"package.json": WEB}, {}, False),
        (FILES | {"package.json": {"express": "5"}}, {}, False),
    ],
)
def test_only_a_grown_checkouts_short_list_has_no_long_shots(stack_of, files, options, is_cut):
    rows = listed(stack_of(files), offer("zod", 0.5), offer("p-limit", 0.019), **options)
    assert rows == (["zod"] if is_cut else ["zod", "p-limit"])


def test_a_replacement_is_worth_a_look_however_few_take_it(stack_of):
    stack = stack_of({"package.json": WEB | {"speakeasy": "2"}, "src/main.ts": "import 'speakeasy';"})
    assert listed(stack, offer("otplib", 0.005), offer("p-limit", 0.005)) == ["otplib"]


def test_a_switch_bears_more_doubt_than_an_addition(stack_of, monkeypatch):
    stack = stack_of(FILES)
    monkeypatch.setattr(Doubts, "about", lambda *_: Doubt(0.2, None))
    switch = offer("winston", 0.1, switch=Switch(("pino",), 10, 20))
    assert listed(stack, switch, offer("zod", 0.1)) == ["winston"]


def lock(*names):
    return json.dumps({"packages": {f"node_modules/{name}": {"version": "1.0.0"} for name in names}})


@pytest.mark.parametrize(
    "sign",
    [
        {"package-lock.json": lock("express", "papaparse")},
        {"package.json": WEB | {"shop-papaparse": "1"}},
        {"package.json": WEB | {"papaparse2": "1"}},
        {"src/csv/export.ts": ""},
    ],
)
def test_what_a_checkout_shows_raises_the_doubt(stack_of, sign):
    plain = FILES | {"package-lock.json": lock("express")}
    before = doubt(stack_of(plain), "papaparse").chance
    assert 0 < 1.3 * before < doubt(stack_of(plain | sign), "papaparse").chance < 1


def test_a_row_likelier_wrong_than_adopted_gives_its_place_to_the_next(stack_of):
    unknown = {f"shop-part-{number}": "1" for number in range(15)}
    stack = stack_of(
        {"package.json": WEB | unknown, "package-lock.json": lock("papaparse"), "src/csv.ts": ""}
    )
    risk, cause = doubt(stack, "papaparse")
    assert 0.04 < risk < 0.3
    following = offer("zod", 0.5)
    assert listed(stack, offer("papaparse", risk + 0.005), following, k=1) == ["papaparse"]
    doubted = offer("papaparse", risk - 0.005)
    found = shortlist([Offering(doubted, following)], stack, 1, 0)
    assert [pick.candidate.library for pick in found.picks] == ["zod"]
    assert found.drops["papaparse"].rule == "long_shot" and cause in found.drops["papaparse"].reason
    assert listed(stack, doubted._replace(chance=None)) == ["papaparse"]
    assert listed(stack, doubted, k=11) == ["papaparse"]
    assert listed(stack, doubted._replace(sign=Sign("by hand", "src/main.ts:1"))) == ["papaparse"]


def test_the_weights_are_for_the_signs_that_are_read(stack_of):
    stack = stack_of(FILES)
    signs = Doubts(stack, stack.code).signs(stack.knowledge.get("zod"))
    weights = json.loads(WEIGHTS.read_text())
    assert weights["signs"].keys() - weights.keys() == signs.keys() - {"npm"}
