"""Each rule, on an invented catalogue."""

import random

import pytest
from world import LIBRARIES

from nextlib.catalogue import Catalogue, Library, Purpose, Retirement, catalogue_of, write_catalogue
from nextlib.ranking.applications import applications, is_aside
from nextlib.ranking.folders import is_shell
from nextlib.ranking.knowledge import Knowledge
from nextlib.ranking.pipeline import fused, shortlist
from nextlib.ranking.policy import Ban, Policy
from nextlib.ranking.rules import judge
from nextlib.ranking.source import Candidate, Evidence, SourceInfo
from nextlib.ranking.stack import Stack
from nextlib.ranking.thresholds import PLUMBING_CHANCE, STRONG_CHANCE

pytestmark = pytest.mark.usefixtures("world")


class Listed:
    """A source that ranks the given names in their order."""

    info = SourceInfo("starter", "listed", 100, 10, None)

    def __init__(self, names):
        self.names = names

    def __contains__(self, library):
        return True

    def candidates(self, used, depth, novelty, whole):
        return [
            Candidate(name, -at, "starter", 2.5 * STRONG_CHANCE / (at + 1))
            for at, name in enumerate(self.names)
        ]

    def evidence(self, used, libraries):
        return [Evidence(f"why {name}", 9, 100, is_firm=name != "redis") for name in libraries]


def stack(ecosystem, used, policy=None, in_house=(), **more):
    return Stack(
        used.split(), Knowledge(catalogue_of(ecosystem), policy or Policy(), in_house=in_house), **more
    )


def rule_against(name, stack, source="starter"):
    entry = stack.knowledge.get(name) or stack.knowledge.blank(name)
    drop = judge(Candidate(name, 0, source), entry, stack)
    return drop and drop.rule


def picks(names, stack, k=10):
    return [pick.candidate.library for pick in shortlist([Listed(names)], stack, k, 0).picks]


@pytest.mark.parametrize(
    ("ecosystem", "used", "candidate", "rule"),
    [
        ("pypi", "flask", "flask", "in_use"),
        ("pypi", "flask", "nose", "retired"),
        ("pypi", "flask", "toml", "retired"),
        ("pypi", "flask", "reqeusts-evil", "retired"),
        ("pypi", "flask", "oncalendar", "unvouched"),
        ("pypi", "flask", "sphinx-hook", "unvouched"),
        ("pypi", "flask", "certifi", "plumbing"),
        ("pypi", "sshtunnel", "paramiko", "brought"),
        ("npm", "postcss-preset-env", "autoprefixer", "brought"),
        ("npm", "ui", "@ui/tabs", "brought"),
        ("npm", "express", "cookie", None),
        ("pypi", "segno", "qrcode", "rival"),
        ("pypi", "django", "sqlalchemy", "rival"),
        ("pypi", "flask", "sqlalchemy", None),
        ("pypi", "boto3", "azure-storage", None),
        ("pypi", "nose", "pytest", None),
        ("npm", "react", "react-dom", None),
        ("npm", "@ui/menu", "@ui/tabs", None),
        ("pypi", "django", "flask-cors", "no_host"),
        ("pypi", "flask", "flask-cors", None),
        ("npm", "express", "react-dom", "no_host"),
        ("npm", "express", "@types/express", "no_host"),
        ("npm", "typescript", "@types/express", "no_host"),
        ("npm", "typescript express", "@types/express", None),
        ("pypi", "httpx", "types-requests", "no_host"),
        ("maven", "androidx:core", "org.test:postgresql", "no_host"),
        ("maven", "org.postgresql:postgresql", "org.test:postgresql", None),
        ("maven", "androidx:core", "org.junit:jupiter", "platform"),
        ("maven", "org.postgresql:postgresql", "org.junit:jupiter", None),
        ("maven", "org.postgresql:postgresql", "androidx:core", "platform"),
    ],
)
def test_a_rule_names_what_it_drops(ecosystem, used, candidate, rule):
    assert rule_against(candidate, stack(ecosystem, used)) == rule


@pytest.mark.parametrize(
    ("ecosystem", "name", "rule"),
    [
        ("pypi", "redis", "brought"),
        ("maven", "org.postgresql:postgresql", "brought"),
        ("npm", "uuid", None),
        ("cargo", "tokio", None),
    ],
)
def test_the_lock_file_counts_only_where_code_can_use_what_is_not_declared(ecosystem, name, rule):
    assert rule_against(name, stack(ecosystem, "", locked={name})) == rule


def test_a_choice_made_elsewhere_in_the_repository_holds():
    assert rule_against("django", stack("pypi", "redis", elsewhere={"flask"})) == "rival"
    assert rule_against("qrcode", stack("pypi", "redis", elsewhere={"segno"})) is None


@pytest.mark.parametrize(
    ("ecosystem", "used", "candidate", "rule"),
    [
        ("maven", "org.work:runtime-ktx", "org.work:runtime", "brought"),
        ("maven", "org.work:runtime", "org.work:runtime-ktx", None),
        ("maven", "org.boot:web", "org.boot:webflux", "rival"),
        ("npm", "@ui/grid-pro", "@ui/grid", "brought"),
        ("npm", "@ui/grid-export", "@ui/grid", None),
        ("npm", "@ui/grid-icons", "@ui/grid", None),
        ("maven", "org.other:web-starter", "org.boot:web", "rival"),
        ("npm", "plot-scale", "plot", "rival"),
        ("npm", "plot-themes", "plot", None),
        ("npm", "style2", "style", "retired"),
        ("npm", "style", "style2-test", "no_host"),
    ],
)
def test_members_of_one_family(tmp_path, ecosystem, used, candidate, rule):
    web, tables = Purpose("web framework", needs_one=True), Purpose("data tables")
    entries = [
        Library("maven", "org.work:runtime"),
        Library("maven", "org.work:runtime-ktx"),
        Library("maven", "org.boot:web", web, hosts=(("org.boot:*",),)),
        Library("maven", "org.boot:webflux", web, hosts=(("org.boot:*",),)),
        Library("npm", "@ui/grid", tables),
        Library("npm", "@ui/grid-pro", tables),
        Library("npm", "@ui/grid-export", tables, hosts=(("@ui/grid",),)),
        Library("npm", "@ui/grid-icons"),
        Library("maven", "org.other:web-starter", web, hosts=(("org.boot:*",),)),
        Library("npm", "plot", Purpose("charts"), requires=("plot-scale",)),
        Library("npm", "plot-scale"),
        Library("npm", "plot-themes"),
        Library(
            "npm", "style", brings=("style2",), retirement=Retirement("style", "new-line", ("style2",), "x")
        ),
        Library("npm", "style2"),
        Library("npm", "style2-test", hosts=(("style2",),)),
    ]
    write_catalogue(tmp_path / "small.sqlite", entries, [web, tables, Purpose("charts")], as_of="2026-08")
    knowledge = Knowledge(Catalogue(ecosystem, tmp_path / "small.sqlite"), Policy())
    assert rule_against(candidate, Stack([used], knowledge)) == rule


def test_what_a_tool_or_an_add_on_requires_is_not_always_brought(tmp_path):
    tests = Purpose("testing", is_dev=True, is_broad=True)
    entries = [
        Library("pypi", "mocker", tests, requires=("requests", "responses")),
        Library("pypi", "responses", tests),
        Library("pypi", "requests", requires=("urllib3",)),
        Library("pypi", "urllib3"),
        Library("pypi", "sdk", requires=("requests",)),
        Library("pypi", "django"),
        Library("pypi", "django-tags", hosts=(("django",),), requires=("django",)),
        Library("pypi", "django-menus", hosts=(("django",),)),
    ]
    write_catalogue(tmp_path / "small.sqlite", entries, [tests], as_of="2026-08")
    knowledge = Knowledge(Catalogue("pypi", tmp_path / "small.sqlite"), Policy())
    assert Stack(["mocker"], knowledge).brought == {"responses": "mocker"}
    assert Stack(["sdk"], knowledge).brought == {"requests": "sdk"}
    with_add_on = Stack(["django-tags"], knowledge)
    assert [rule_against(name, with_add_on) for name in ("django", "django-menus")] == [None, None]


@pytest.fixture
def small_npm(tmp_path):
    tools = Purpose("tooling", is_dev=True, is_broad=True)
    plug_ins = tuple(f"lint-{letter}" for letter in "abcd")
    entries = [
        *(Library("npm", name, tools, hosts=(("lint",),)) for name in plug_ins),
        Library("npm", "lint", tools, requires=plug_ins[:1]),
        Library("npm", "lint-config-few", tools, requires=plug_ins[:1]),
        Library("npm", "all-in-one", tools, requires=plug_ins),
        Library("npm", "runner", tools, requires=plug_ins[:1]),
        Library("npm", "sdk", retirement=Retirement("sdk", "new-line", ("sdk2",), "model-labelled")),
        Library("npm", "sdk2"),
        Library("npm", "sdk2-auth", part_of="sdk2"),
        Library("npm", "sdk2-lint", part_of="sdk2", hosts=(("lint",),)),
        Library("npm", "extras", hosts=(("sdk2",),)),
    ]
    write_catalogue(tmp_path / "small.sqlite", entries, [tools], as_of="2026-08")
    return Knowledge(Catalogue("npm", tmp_path / "small.sqlite"), Policy())


@pytest.mark.parametrize(
    ("tool", "is_brought"),
    [("lint", True), ("lint-config-few", True), ("all-in-one", True), ("runner", False)],
)
def test_a_plug_in_comes_ready_only_with_its_host_or_a_bundle(small_npm, tool, is_brought):
    assert ("lint-a" in Stack([tool], small_npm).brought) is is_brought


def test_a_successors_parts_are_offered_but_not_its_add_ons(small_npm):
    rules = [rule_against(name, Stack(["sdk"], small_npm)) for name in ("sdk2-auth", "sdk2-lint", "extras")]
    assert rules == [None, "no_host", "no_host"]
    assert rule_against("sdk2-auth", Stack(["lint"], small_npm)) == "no_host"


@pytest.mark.parametrize(("chance", "is_listed"), [(PLUMBING_CHANCE, True), (PLUMBING_CHANCE / 2, False)])
def test_plumbing_is_listed_only_when_it_is_likely_to_be_added(chance, is_listed):
    ours = stack("pypi", "flask")
    drop = judge(Candidate("certifi", 0, "starter", chance), ours.knowledge.get("certifi"), ours)
    assert (drop is None) is is_listed


@pytest.mark.parametrize(
    ("used", "beside", "rule"),
    [
        ("runner-cov", "runner-cov", None),
        ("runner-cov", "", "brought"),
        ("runner-cov other", "runner-cov", "rival"),
        ("other", "other", "rival"),
    ],
)
def test_what_nearly_all_declare_beside_a_library_is_not_ruled_out_by_it(tmp_path, used, beside, rule):
    tests = Purpose("test framework")
    entries = [
        *(Library("pypi", name, tests) for name in ("runner", "other")),
        Library("pypi", "runner-cov", brings=("runner",)),
    ]
    write_catalogue(tmp_path / "small.sqlite", entries, [tests], as_of="2026-08")
    knowledge = Knowledge(Catalogue("pypi", tmp_path / "small.sqlite"), Policy())
    candidate = Candidate("runner", 0, "starter", beside=tuple(beside.split()))
    drop = judge(candidate, entries[0], Stack(used.split(), knowledge))
    assert (drop and drop.rule) == rule


def test_a_row_above_rules_out_what_is_needless_beside_its_purpose(tmp_path):
    lite = Purpose("SQLite driver")
    entries = [Library("pypi", "lite", lite), Library("pypi", "pg", unless=("purpose:SQLite driver",))]
    write_catalogue(tmp_path / "small.sqlite", entries, [lite], as_of="2026-08")
    empty = Stack([], Knowledge(Catalogue("pypi", tmp_path / "small.sqlite"), Policy()))
    assert (picks(["pg"], empty), picks(["lite", "pg"], empty)) == (["pg"], ["lite"])


def test_no_public_fact_applies_to_an_in_house_name():
    ours = stack("pypi", "flask", in_house={"raven", "falcon"})
    assert [rule_against(name, ours, "model") for name in ("raven", "falcon")] == [None, None]
    assert rule_against("falcon", ours, "starter") == "unvouched"
    assert rule_against("flask", stack("pypi", "falcon", in_house={"falcon"})) is None


def test_a_list_holds_one_library_for_a_job_and_few_of_one_group():
    assert picks(["httpx", "requests", "django", "sqlalchemy", "redis"], stack("pypi", "numpy")) == [
        "httpx",
        "django",
        "redis",
    ]
    parts = [entry.name for entry in LIBRARIES if entry.name.startswith("@ui/")]
    assert len(picks(parts, stack("npm", "react"))) == 3
    assert len(picks(parts, stack("npm", "@ui/bar"))) == 4


def test_a_row_is_strong_only_with_a_high_chance_and_a_firm_reason():
    found = shortlist([Listed(["httpx", "redis", "segno", "pytest"])], stack("pypi", "flask"), 10, 0).picks
    assert [pick.is_strong for pick in found] == [True, False, False, False]


def test_the_policy_bans_prefers_and_limits_licences():
    names = ["requests", "segno", "redis", "pytest"]
    policy = Policy(
        licenses=("MIT",), banned={"Segno": Ban("slow", ("qrcode",))}, preferred={"HTTP client": ("httpx",)}
    )
    assert picks(names, stack("pypi", "flask", policy)) == ["httpx", "qrcode", "pytest"]
    assert picks(names, stack("pypi", "flask", Policy(ignore=("re*", "pkg:npm/pytest")))) == [
        "segno",
        "pytest",
    ]


@pytest.mark.parametrize(
    ("licence", "allowed"),
    [
        ("mit", True),
        (None, True),
        ("GPL-3.0-only", False),
        ("GPL-3.0-only OR MIT", True),
        ("MIT AND GPL-3.0-only", False),
        ("(GPL-2.0 OR BSD-3-Clause) AND MIT", True),
        ("(MIT OR BSD-2-Clause) AND Zlib", False),
        ("MIT WITH LLVM-exception", True),
    ],
)
def test_licence_expressions(licence, allowed):
    assert Policy(licenses=("MIT", "BSD-*")).allows(licence) is allowed


def test_fusion_weighs_a_source_by_what_it_knows_and_the_starter_less():
    rankings = [[Candidate("public", 0, "starter")], [Candidate("ours", 0, "model")]]
    assert [each.library for each in fused(rankings, [4, 4])] == ["ours", "public"]
    assert [each.library for each in fused(rankings[::-1], [1, 9])] == ["public", "ours"]


@pytest.mark.parametrize("seed", range(20))
def test_every_candidate_is_listed_or_has_a_recorded_reason(seed):
    names = [entry.name for entry in LIBRARIES if entry.ecosystem == "pypi"]
    random.Random(seed).shuffle(names)
    found = shortlist([Listed(names)], stack("pypi", " ".join(names[-3:])), 100, 0)
    listed = [pick.candidate.library for pick in found.picks]
    assert listed
    assert sorted([*listed, *found.drops]) == sorted(names)
    assert len({"requests", "httpx", "aiohttp"} & set(listed)) <= 1


def test_a_monorepos_applications_share_its_tools_and_its_parts():
    knowledge = Knowledge(catalogue_of("npm"), Policy())
    modules = {".": {"typescript"}, "web": {"react"}, "api": {"express"}, "packages/ui": {"react", "@ui/box"}}
    found = {each.module: each.libraries for each in applications(modules, knowledge, is_one_build=False)}
    assert found == {"web": {"typescript", "react", "@ui/box"}, "api": {"typescript", "express"}}
    modules |= {"packages/util": {"uuid"}, "e2e": {"cookie", "express"}}
    found = {each.module: each.libraries for each in applications(modules, knowledge, is_one_build=False)}
    assert (found.keys(), "uuid" in found["web"], "uuid" in found["api"]) == ({"web", "api"}, True, False)
    assert is_shell("mobile/android/app", {"mobile"})
    assert not is_shell("android/app", {"web"})
    layers = {"core": {"express"}, "server": {"express", "cors"}}
    assert [each.module for each in applications(layers, knowledge, is_one_build=True)] == [None]
    assert is_aside("apps/docs", {"react"}, knowledge)
    assert is_aside("site", {"@docusaurus/core"}, knowledge)
    assert not is_aside("site", {"react"}, knowledge)


def apart(modules, *, is_one_build=False):
    knowledge = Knowledge(catalogue_of("npm"), Policy())
    return [each.module for each in applications(modules, knowledge, is_one_build=is_one_build)]


def test_a_small_side_project_is_not_advised_unless_its_folder_calls_it_an_application():
    shop = {"shop": {"express", *(f"library-{number}" for number in range(9))}}
    assert apart(shop | {"mail/templates": {"react"}}) == ["shop"]
    assert apart(shop | {"mail/templates": {"react", "uuid", "cookie"}}) == ["shop", "mail/templates"]
    assert apart(shop | {"frontend": {"react"}}) == ["shop", "frontend"]
    assert apart(shop | {"apps/kiosk": {"react"}}) == ["shop", "apps/kiosk"]


def test_layers_and_hoisted_frameworks_are_no_applications():
    assert apart({"server": {"express"}, "server/services/mail": {"uuid"}}) == [None]
    assert apart({".": {"react"}, "apps/a": {"react", "uuid"}, "apps/b": {"express"}}) == ["apps/a", "apps/b"]
    assert apart({"a": {"express", "uuid"}, "b": {"react"}}, is_one_build=True) == ["a", "b"]


@pytest.mark.parametrize(
    ("module", "is_left_out"),
    [
        ("packages/docs-next", True),
        ("example/web", True),
        ("apps/landing-v2", True),
        ("apps/docstore", False),
    ],
)
def test_a_word_of_a_folders_name_sets_it_aside(module, is_left_out):
    assert is_aside(module, {"react"}, Knowledge(catalogue_of("npm"), Policy())) is is_left_out


def test_a_shared_add_on_counts_only_for_the_application_that_has_its_host():
    modules = {".": {"typescript", "react-dom"}, "apps/web": {"react"}, "apps/api": {"express"}}
    found = applications(modules, Knowledge(catalogue_of("npm"), Policy()), is_one_build=False)
    assert {each.module: each.libraries - modules[each.module] for each in found} == {
        "apps/web": {"typescript", "react-dom"},
        "apps/api": {"typescript"},
    }
