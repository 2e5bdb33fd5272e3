import pytest
from click.testing import CliRunner

from nextlib.cli import main


@pytest.fixture(autouse=True)
def private_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("NEXTLIB_CACHE", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture
def cli():
    """Run a command in this process. An exception that would be a traceback fails the test."""
    return lambda *words: CliRunner().invoke(main, [str(word) for word in words], catch_exceptions=False)
