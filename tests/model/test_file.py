import json
import signal
import subprocess
import sys

import numpy as np
import planted
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays
from safetensors.numpy import save_file

import nextlib
from nextlib.model.file import read_file, write_file
from nextlib.model.packing import pack, unpack


@pytest.fixture
def saved(tmp_path):
    nextlib.train(planted.pairs(), "ease").save(tmp_path / "team.nextlib")
    return tmp_path / "team.nextlib"


def refusal(cli, path):
    result = cli("info", path)
    assert result.exit_code == 1
    assert len(result.stderr.splitlines()) == 1
    assert path.name in result.stderr
    return result.stderr


@pytest.mark.parametrize("kept", [0.05, 0.5, 0.999])
def test_a_truncated_file(cli, saved, kept):
    saved.write_bytes(saved.read_bytes()[: int(kept * saved.stat().st_size)])
    assert "truncated or damaged" in refusal(cli, saved)


def test_a_changed_byte_in_the_arrays_or_the_names(cli, saved):
    content = saved.read_bytes()
    for changed in (
        content[:-9] + bytes([content[-9] ^ 1]) + content[-8:],
        content.replace(b"flask", b"flasc"),
    ):
        saved.write_bytes(changed)
        assert "truncated or damaged" in refusal(cli, saved)


def test_foreign_and_missing_files(cli, tmp_path):
    path = tmp_path / "other"
    assert "no such model file" in refusal(cli, path)
    for content in (b"", b"project,library\nnextlib,click\n", b"\x80\x04K\x01."):
        path.write_bytes(content)
        assert "not a nextlib model" in refusal(cli, path)
    save_file({"weights": np.zeros(3)}, path)
    assert "not a nextlib model" in refusal(cli, path)


def test_a_newer_format(cli, saved):
    save_file({}, saved, {"nextlib": json.dumps({"format_version": 99})})
    assert "upgrade nextlib" in refusal(cli, saved)


def test_an_index_out_of_bounds_never_reaches_compiled_code(cli, saved):
    header, held = read_file(saved)
    held["0.counts.pairs.indices"] = held["0.counts.pairs.indices"] + 100
    write_file(saved, header, held)
    assert "damaged" in refusal(cli, saved)


@settings(derandomize=True, deadline=None)
@given(
    arrays.arrays(
        st.sampled_from([np.float32, np.int32, np.int64, np.bool_]), arrays.array_shapes(min_side=0)
    )
)
def test_narrowing_loses_nothing(array):
    held = {}
    restored = unpack(np.ndarray, pack(array, "a", held), "a", held)
    np.testing.assert_array_equal(restored, array, strict=True)


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs SIGKILL")
def test_a_train_killed_while_writing_leaves_the_earlier_file_whole(saved, tmp_path):
    before, table = saved.read_bytes(), planted.write(tmp_path / "usage.csv", planted.pairs(40))
    program = "import os; os.fsync = lambda _: os.kill(os.getpid(), 9); from nextlib.cli import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", program, "train", table, "-o", saved, "--method", "crossrec"]
    )
    assert done.returncode == -signal.SIGKILL
    assert saved.read_bytes() == before
