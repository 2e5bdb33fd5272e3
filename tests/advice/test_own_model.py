"""A team's model, alone and beside the starter."""

from concurrent.futures import ThreadPoolExecutor

from nextlib.advice import Advisor
from nextlib.model import train


def names(rows):
    return [row.library for row in rows]


def test_both_sources_speak_and_each_row_names_its_own(team):
    advice = Advisor(team).recommend(["flask", "requests"], k=15)
    by_name = {row.library: row for row in advice}
    assert (by_name["acme-auth"].source, by_name["acme-auth"].public) == ("model", False)
    assert any(row.source == "starter" and row.public for row in advice)
    assert [source.name for source in advice.sources] == ["model", "starter"]
    assert {row.source for row in Advisor(team, use_starter=False).recommend(["flask"])} == {"model"}


def test_the_filters_apply_and_a_retired_library_gives_way_to_its_successor(team):
    by_name = {row.library: row for row in Advisor(team, use_starter=False).recommend(["flask", "requests"])}
    assert not {"werkzeug", "aiohttp", "nose"} & by_name.keys()
    assert by_name["pytest"].in_place_of == "nose"
    assert by_name["pytest"].reason == "60 of 60 projects with flask use nose, which it replaces"
    assert "toml" in by_name, "that a library is dated does not overrule the team's habit"


def test_reasons_are_true_counts(team, rows):
    users = {library: {project for project, name in rows if name == library} for _, library in rows}
    advice = Advisor(team, use_starter=False).recommend(["pyyaml", "redis"])
    assert advice.rows
    for row in advice:
        counted = users[row.in_place_of or row.library]
        assert row.used_by == len(counted)
        for reason in row.because:
            assert (reason.together, reason.of) == (
                len(counted & users[reason.library]),
                len(users[reason.library]),
            )


def test_unfiltered_is_the_models_own_ranking(team):
    assert names(Advisor(team).recommend(["flask"], unfiltered=True)) == names(team.recommend(["flask"]))


def test_private_rivals_are_inferred_and_left_out(team):
    advisor = Advisor(team)
    assert [(row.library, row.source) for row in advisor.alternatives("memo-a")] == [("memo-b", "inferred")]
    assert not advisor.alternatives("acme-auth").rows
    assert "memo-b" not in names(advisor.recommend(["flask", "memo-a"], k=30))


def test_a_model_that_knows_nothing_of_the_project_stays_silent(team):
    assert {row.source for row in Advisor(team).recommend(["torch"], "pypi")} == {"starter"}
    assert [source.name for source in Advisor(team).recommend(["axum"]).sources] == ["starter"]


def test_opaque_names_work_with_names_and_with_a_path(rows, ask, tmp_path):
    spelling = {"flask": "Flask", "pyyaml": "PyYAML"}
    train([(project, spelling.get(name, name)) for project, name in rows], "ease").save(
        tmp_path / "m.nextlib"
    )
    plain = ask("--model", tmp_path / "m.nextlib", "--with", "Flask", "--with", "flask")
    assert (plain["ecosystem"], plain["known"], plain["unknown"]) == (None, ["Flask"], ["flask"])
    assert plain["recommendations"][0]["purl"] is None

    (tmp_path / "requirements.txt").write_text("Flask\nPyYAML\n")
    read = ask(tmp_path, "--model", tmp_path / "m.nextlib", "--no-starter")
    offered = {row["library"] for row in read["recommendations"]}
    assert read["known"] == ["flask", "pyyaml"]
    assert "acme-auth" in offered
    assert not offered & {"Flask", "PyYAML"}


def test_threads_may_share_an_advisor(team):
    advisor = Advisor(team)
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: advisor.recommend(["flask"]), range(8)))
    assert answers == [Advisor(team).recommend(["flask"])] * 8
