import io
import os
import tarfile
import threading
from dataclasses import replace
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from nextlib.evaluation.datasets import DATASETS, importers, table_digest
from nextlib.usage.records import Records

SMALL_DS1 = {
    "CROSSREC/D1/dicth_one": "1\tgit://example.invalid/one.git\n2\t#DEP#g:b\n3\t#DEP#g:a\n",
    "CROSSREC/D1/Round3/GroundTruth/one": "3\t#DEP#g:a\n",
}
IMPORTED = Records("", ["one", "one"], ["g:a", "g:b"], role=["hidden", "known"], fold=[3, 3])


def write_archive(folder, repository, files):
    with tarfile.open(folder / repository.archive_name, "w:gz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(f"top/{name}")
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """A loopback server over tmp_path."""
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}).start()
        monkeypatch.setenv("NEXTLIB_DATA_MIRROR", f"http://127.0.0.1:{server.server_port}")
        yield tmp_path
        server.shutdown()


def test_a_download_is_imported_and_then_cached(mirror):
    write_archive(mirror, importers.BIAS_IN_RSSE, SMALL_DS1)
    source = replace(DATASETS["ds1"].source, digest=table_digest(IMPORTED))
    assert source.load() == replace(IMPORTED, source="ds1")
    (mirror / importers.BIAS_IN_RSSE.archive_name).unlink()
    assert source.load() == replace(IMPORTED, source="ds1")


def test_other_data_than_the_pinned_is_refused(cli, mirror):
    write_archive(mirror, importers.BIAS_IN_RSSE, SMALL_DS1)
    result = cli("evaluate", "ds1")
    assert (result.exit_code, "does not hold the pinned data" in result.stderr) == (1, True)


def test_a_failed_download_says_what_to_fetch_and_where_to_put_it(cli, mirror):
    result = cli("evaluate", "citeulike-a")
    assert result.exit_code == 1
    assert importers.CITEULIKE.url in result.stderr
    assert os.environ["NEXTLIB_CACHE"] in result.stderr


def test_the_other_layouts_from_a_mirror_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("NEXTLIB_DATA_MIRROR", str(tmp_path))
    grec = {"train_D2": "1 2\n", "test_D2": "1 1\n", "train_D3": "7 8\n", "test_D3": "7 9\n"}
    write_archive(tmp_path, importers.BIAS_IN_RSSE, {f"GRec/{name}.csv": text for name, text in grec.items()})
    write_archive(tmp_path, importers.MALIB, {"lib_info.csv": "1,Gson\n2,Glide\n"})
    write_archive(tmp_path, importers.CITEULIKE, {"users.dat": "2 5 6\n"})
    pyrec = {
        "library_list": "0\ttorch\n",
        "project_list": "1\tapp\n",
        "entity_list": "2\tsomeone@example.invalid\n3\t<topic>.vision\n",
        "interaction": "1\t0\n",
        "relations": "0\t1\t2\n1\t2\t3\n",
    }
    write_archive(
        tmp_path, importers.PYREC, {f"datasets/Original/{name}.txt": text for name, text in pyrec.items()}
    )

    assert importers.ds3() == Records("", ["p1", "p1"], ["Glide", "Gson"], role=["known", "hidden"])
    assert importers.ds2_warm() == Records("", ["p7", "p7"], ["lib8", "lib9"], role=["known", "hidden"])
    assert importers.citeulike().library == ["article5", "article6"]
    assert importers.pylib() == Records("", ["app"], ["torch"])
    assert importers.pylib_facts() == [
        ("library", "torch", "author", "author2"),
        ("project", "app", "topic", "vision"),
    ]


def test_named_draws_hide_what_their_names_say():
    records = Records("", ["p"] * 25, [f"l{n}" for n in range(25)], role=["known"] * 20 + ["hidden"] * 5)
    kept = {name: DATASETS[name].draw(records).role for name in ("ds1-30", "pylib-20", "pylib-60")}
    assert [roles.count("known") for roles in kept.values()] == [6, 16, 8]
    assert kept["ds1-30"][20:] == ["hidden"] * 5


def test_a_misspelt_name(cli):
    assert "did you mean pylib-20" in cli("evaluate", "pylib20").stderr
    assert "ds2-warm" in cli("datasets").stdout
