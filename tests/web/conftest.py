import threading
from contextlib import contextmanager

import pytest

import nextlib
from nextlib.web.server import Server

STACKS = {
    "web": ["flask", "requests", "acme-auth", "acme-logging", "<b>bold</b>"],
    "data": ["numpy", "pandas", "acme-lake"],
    "jobs": ["celery", "redis", "acme-queue"],
}


@pytest.fixture(scope="session")
def model_path(tmp_path_factory):
    """Three planted stacks; each project lacks one library of its own."""
    pairs = [
        (f"{kind}{number}", library)
        for kind, stack in STACKS.items()
        for number in range(30)
        for library in stack
        if library != stack[number % len(stack)]
    ]
    path = tmp_path_factory.mktemp("served") / "team.nextlib"
    nextlib.train(pairs, method="ease", ecosystem="pypi").save(path)
    return path


@pytest.fixture(scope="session")
def serving(model_path):
    """Run a real server on loopback, with the planted model alone unless an advisor is given."""

    @contextmanager
    def serve(advisor=None, **options):
        server = Server(
            advisor or nextlib.Advisor(nextlib.load(model_path), use_starter=False), port=0, **options
        )
        thread = threading.Thread(target=server.run)
        thread.start()
        try:
            yield server.url
        finally:
            server.stop()
            thread.join()

    return serve


@pytest.fixture(scope="module")
def url(serving):
    with serving() as url:
        yield url
