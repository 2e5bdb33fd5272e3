import json
import re
import signal
import subprocess
import sys

import httpx
import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from nextlib.web.schemas import MAX_BODY_BYTES, MAX_LIBRARIES

QUESTION = {"ecosystem": "pypi", "libraries": ["Flask", "reqests"], "k": 3, "novelty": 0.2}


@pytest.fixture(scope="module")
def api(url):
    with httpx.Client(base_url=url, trust_env=False) as client:
        yield client


@pytest.fixture
def printed(cli, model_path):
    return lambda *words: json.loads(
        cli(*words, "--model", model_path, "--no-starter", "--format", "json").stdout
    )


def test_answers_are_the_commands_json(api, printed):
    answer = api.post("/v1/recommend", json=QUESTION).json()
    assert answer["results"][0]["recommendations"]
    words = "recommend --ecosystem pypi --with Flask --with reqests -k 3 --novelty 0.2"
    assert answer == printed(*words.split())
    alternatives = api.get("/v1/alternatives", params={"library": "requests", "ecosystem": "pypi"}).json()
    assert alternatives == printed("alternatives", "requests", "--ecosystem", "pypi")


def test_a_posted_manifest_is_answered_as_the_file_is(api, printed, tmp_path):
    (tmp_path / "requirements.txt").write_text("numpy>=2\n")
    assert api.post("/v1/recommend", json={"manifest": "numpy>=2\n"}).json() == printed("recommend", tmp_path)


def test_completion_ecosystems_and_health(api):
    completed = api.get("/v1/complete", params={"prefix": "ACME_l", "ecosystem": "pypi"}).json()
    assert sorted(completed["libraries"]) == ["acme-lake", "acme-logging"]
    assert api.get("/v1/ecosystems").json() == {"ecosystems": ["pypi"]}
    assert api.get("/healthz").json() == {"status": "ok"}


def test_a_file_is_posted_in_its_own_encoding(api):
    response = api.post("/v1/dependencies", content="flask\r\nsix\r\n".encode("utf-16"))
    assert response.json()["libraries"] == {"pypi": ["flask", "six"]}


@pytest.mark.parametrize(
    ("filename", "manifest"),
    [
        ("requirements.txt", "-r {file}\n-r secret.txt\n-r file://{file}\nflask\n"),
        ("{file}", ""),
        (
            "pyproject.toml",
            '[project]\ndynamic=["dependencies"]\n[tool.setuptools.dynamic]\ndependencies.file="{file}"',
        ),
        ("setup.cfg", "[options]\ninstall_requires = file: secret.txt\n"),
        ("setup.py", "setup(install_requires=open('{file}').read().splitlines())"),
        (
            "pom.xml",
            '<!DOCTYPE project [<!ENTITY x SYSTEM "file://{file}">]><project><name>&x;</name></project>',
        ),
    ],
)
def test_a_posted_manifest_cannot_read_a_file(api, tmp_path, monkeypatch, filename, manifest):
    monkeypatch.chdir(tmp_path)
    (file := tmp_path / "secret.txt").write_text("leaked-name\n")
    filename, manifest = filename.format(file=file), manifest.format(file=file)
    for response in (
        api.post("/v1/recommend", json={"manifest": manifest, "filename": filename}),
        api.post("/v1/dependencies", params={"filename": filename}, content=manifest),
    ):
        assert response.status_code in (200, 422)
        assert "leaked" not in response.text


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("{}", "give libraries"),
        ('{"libraries": ["a"], "ecosystem": "cpan"}', "ecosystem"),
        ('{"libraries": ["a"], "k": 0}', "body.k"),
        ('{"libraries": ["a"], "novelty": NaN}', "novelty"),
        ('{"libraries": ["\\ud800"]}', "libraries"),
        ('{"libraries": ["pkg:"]}', "package URL"),
        ('{"library": ["a"]}', "body.library"),
        ('{"manifest": "{"}', "pasted text"),
        ('{"libraries"', "JSON"),
    ],
)
def test_bad_questions_name_their_cause(api, body, cause):
    response = api.post("/v1/recommend", content=body, headers={"Content-Type": "application/json"})
    assert response.status_code == 422
    assert cause in response.json()["detail"]


@pytest.mark.parametrize("route", ["/v1/recommend", "/v1/dependencies"])
def test_bodies_are_bounded_with_or_without_a_stated_length(api, route):
    body = b" " * (MAX_BODY_BYTES + 1)
    assert api.post(route, content=body).status_code == 413
    assert api.post(route, content=iter([body])).status_code == 413


def test_a_manifest_has_the_same_limit_as_a_list_of_libraries(api):
    def ask(count):
        manifest = "".join(f"library{number}\n" for number in range(count))
        return api.post("/v1/recommend", json={"manifest": manifest, "filename": "requirements.txt"})

    assert ask(MAX_LIBRARIES).status_code == 200
    refused = ask(MAX_LIBRARIES + 1)
    assert refused.status_code == 422
    assert "5,000 libraries" in refused.json()["detail"]


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:1", 200),
        ("[::1]:8000", 200),
        ("other.invalid", 400),
        ("localhost.other.invalid", 400),
        ("", 400),
    ],
)
def test_the_host_header_must_name_loopback(api, host, status):
    assert api.get("/v1/ecosystems", headers={"Host": host}).status_code == status


def test_with_a_token_every_api_route_needs_it(serving):
    with serving(token="letmein") as url, httpx.Client(base_url=url, trust_env=False) as api:
        for path, methods in api.get("/openapi.json").json()["paths"].items():
            for headers in ({}, {"Authorization": "Bearer wrong"}, {"Authorization": b"Bearer \xe9"}):
                status = api.request(next(iter(methods)), path, headers=headers).status_code
                assert status == (200 if path == "/healthz" else 401)
        headers = {"Authorization": "Bearer letmein", "Host": "team.invalid"}
        assert api.post("/v1/recommend", json=QUESTION, headers=headers).status_code == 200


def test_an_open_address_is_refused_without_a_token(cli, monkeypatch):
    monkeypatch.delenv("NEXTLIB_TOKEN", raising=False)
    monkeypatch.setattr("socket.create_server", lambda *_, **__: pytest.fail("it tried to listen"))
    result = cli("serve", "--host", "0.0.0.0")
    assert (result.exit_code, "NEXTLIB_TOKEN" in result.stderr) == (1, True)


def test_a_busy_port_is_named(cli, url):
    result = cli("serve", "--port", url.rpartition(":")[2])
    assert (result.exit_code, "cannot listen" in result.stderr) == (1, True)


def test_the_command_serves_on_loopback_and_stops_quietly(model_path):
    words = [sys.executable, "-m", "nextlib", "serve", "--model", model_path, "--port", "0"]
    with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as process:
        try:
            [url] = re.findall(r"http://127\.0\.0\.1:\d+", process.stderr.readline())
            assert (
                httpx.post(f"{url}/v1/recommend", json=QUESTION, trust_env=False, timeout=60).status_code
                == 200
            )
        finally:
            process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == ("", 0)


def test_generated_requests_get_the_described_answers(api, url):
    described = schemathesis.openapi.from_dict(api.get("/openapi.json").json())
    checks = [not_a_server_error, status_code_conformance, response_schema_conformance]
    operations = [described[path][method] for path in described for method in described[path]]

    @settings(
        derandomize=True,
        max_examples=60,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(st.one_of([operation.as_strategy() for operation in operations]))
    def answer_conforms(case):
        case.call_and_validate(base_url=url, checks=checks)

    answer_conforms()
