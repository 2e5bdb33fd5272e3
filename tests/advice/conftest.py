import json
import random

import pytest

from nextlib.advice import Advisor
from nextlib.model import train


def team_rows():
    """A team with web services and data jobs. Each service uses one of two in-house caches, never both."""
    chance = random.Random(0)
    rows = []
    for number in range(80):
        if number % 4:
            cache = ("memo-a", "memo-b")[number % 8 < 4]
            libraries = ["flask", "werkzeug", "acme-auth", "requests", "nose", "sqlalchemy", cache]
            libraries += chance.sample(["aiohttp", "acme-loader", "pyyaml", "redis", "toml"], 2)
        else:
            libraries = ["pandas", "numpy", "acme-lake", *chance.sample(["pyarrow", "pyyaml", "boto3"], 2)]
        rows += [(f"project-{number}", library) for library in libraries]
    return rows


@pytest.fixture(scope="session")
def rows():
    return team_rows()


@pytest.fixture(scope="session")
def team(rows):
    return train(rows, "ease", ecosystem="pypi")


@pytest.fixture(scope="session")
def team_file(team, tmp_path_factory):
    path = tmp_path_factory.mktemp("models") / "team.nextlib"
    team.save(path)
    return path


@pytest.fixture(scope="session")
def starters():
    return Advisor()


@pytest.fixture
def ask(cli):
    """The first entry of `recommend --format json`."""

    def ask(*words):
        result = cli("recommend", *words, "--format", "json")
        assert result.exit_code == 0, result.stderr
        return json.loads(result.stdout)["results"][0]

    return ask
