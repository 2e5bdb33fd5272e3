from textwrap import dedent

import pytest

from nextlib.manifests import read_project


@pytest.fixture
def write(tmp_path):
    """Write {path: text or bytes} into a project folder, and return the folder."""

    def write(files):
        root = tmp_path / "project"
        root.mkdir(exist_ok=True)
        for name, content in files.items():
            path = root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else dedent(content).lstrip("\n").encode())
        return root

    return write


@pytest.fixture
def read(write):
    return lambda files, path=".", **options: read_project(write(files) / path, **options)


@pytest.fixture
def found(read):
    """The sorted names that a project gives, in one string; a development-only one ends in '*'."""

    def found(files, path=".", *, skipped=0, **options):
        project = read(files, path, **options)
        assert len(project.skipped) == skipped, project.skipped
        runtime = {entry.name for entry in project.dependencies if not entry.is_dev}
        names = sorted({entry.name for entry in project.dependencies})
        return " ".join(name if name in runtime else f"{name}*" for name in names)

    return found
