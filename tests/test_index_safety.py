"""An index survives kills, full disks, rival writers and later releases, and a damaged one is refused."""

import dataclasses
import json
import logging
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from corpora import MANY_SHARDS, brute_counts, random_sentences, table_index, text_index, write_text
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from wordfit import InputError, ResourceError, WordFit
from wordfit.files.text import SAMPLE_BYTES
from wordfit.indexes import Frame, Index, add_to_index, build_index, index_info, verify_index

RELEASED = Path(__file__).parent / "data" / "index-format-1"
OLD, NEW = random_sentences(50, seed=1), random_sentences(1500, seed=2)
BUILD = (sys.executable, "-m", "wordfit", "index", "build", "--tokenized", "--lang", "en", "--memory", "16k")


def holds(index, sentences):
    counts = brute_counts(sentences)
    return index.counts(list(counts)).tolist() == list(counts.values())


@pytest.mark.parametrize("kind", ["text", "tables"])
def test_format_1_always_opens(kind):
    verify_index(RELEASED / kind)
    index = Index(RELEASED / kind)
    assert index.counts([["strong", "tea"], ["powerful", "engine"], ["powerful", "tea"]]).tolist() == [
        3,
        1,
        0,
    ]
    assert index.before(["tea"]) == {"strong": 3, "green": 1}
    assert index.frames.of_noun("engine") == [Frame("engine", "need", "after", 1)]
    assert [e.text for e in index.examples(["engine"])] == ["We need the powerful engine."] * (kind == "text")
    for method in ("ngram", "pmi"):
        assert (
            WordFit(index=index.path).choose("I like ___ tea.", ["powerful", "strong"], method=method).best
            == "strong"
        )


def test_a_format_1_index_can_grow(tmp_path):
    shutil.copytree(RELEASED / "text", tmp_path / "index")
    add_to_index(write_text(tmp_path / "more.txt", [["Strong", "tea!"]]), tmp_path / "index")
    assert Index(tmp_path / "index").count(["strong", "tea"]) == 4


def test_adding_equals_building_at_once_and_a_reader_keeps_its_version(tmp_path):
    before = text_index(tmp_path, OLD, options=MANY_SHARDS)
    add_to_index(write_text(tmp_path / "more.txt", NEW), before.path, tokenized=True)
    after = Index(before.path)
    assert holds(before, OLD)
    assert holds(after, OLD + NEW)
    assert after.manifest.shards[:-1] == before.manifest.shards
    assert {path.name for path in (after.path / "data").iterdir()} == set(after.manifest.files)


def test_text_is_not_added_to_tables_or_to_another_language(tmp_path):
    text = text_index(tmp_path, OLD)
    with pytest.raises(InputError, match="imported tables"):
        add_to_index(tmp_path / "text.txt", table_index(tmp_path, {("b",): 1}).path)
    with pytest.raises(ResourceError, match="is English"):
        add_to_index(tmp_path / "text.txt", text.path, lang="ja")


def test_a_killed_build_leaves_the_old_index_and_is_resumed(tmp_path):
    path = text_index(tmp_path, OLD).path
    text = write_text(tmp_path / "new.txt", NEW).read_bytes()
    with subprocess.Popen([*BUILD, "-", "--out", path], stdin=subprocess.PIPE) as build:
        build.stdin.write(text.ljust(2 * SAMPLE_BYTES, b"\n"))  # Enough to start on; the input never ends.
        build.stdin.flush()
        while len(list(path.glob("data/*.done"))) < 5:
            assert build.poll() is None
            time.sleep(0.01)
        with pytest.raises(ResourceError, match="another wordfit is writing"):
            build_index(tmp_path / "new.txt", path, lang="en")
        build.kill()
    verify_index(path)
    assert holds(Index(path), OLD)
    again = subprocess.run([*BUILD, "-", "--out", path], input=text, capture_output=True, check=True)
    assert int(re.search(rb"Took up (\d+)", again.stderr)[1]) >= 4
    assert holds(Index(path), NEW)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_stops_a_build_and_its_workers_quietly(tmp_path):
    text = write_text(tmp_path / "new.txt", NEW).read_bytes()
    command = [*BUILD, "-", "--out", tmp_path / "index", "--memory", "40M", "--workers", "2"]
    with subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A background job inherits SIG_IGN.
    ) as build:
        build.stdin.write(text * (4 * SAMPLE_BYTES // len(text)))
        os.killpg(build.pid, signal.SIGINT)
        _, messages = build.communicate()  # The pipe closes once every worker has gone.
    assert (build.returncode, messages) == (130, b"")
    assert not list(tmp_path.glob("index/data/*.input"))


def test_a_full_disk_leaves_the_old_index(tmp_path):
    resource = pytest.importorskip("resource")
    path = text_index(tmp_path, OLD).path
    ran = subprocess.run(
        [*BUILD, write_text(tmp_path / "new.txt", NEW), "--out", path],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000)),
        capture_output=True,
        text=True,
    )
    assert (ran.returncode, ran.stderr.count("\n")) == (2, 1)
    assert f"cannot write the index {path}" in ran.stderr
    verify_index(path)
    assert holds(Index(path), OLD)


@pytest.mark.parametrize("out", ["notes", "notes/manifest.json"])
def test_out_never_replaces_something_else(tmp_path, out):
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes" / "manifest.json").write_text("{}")
    with pytest.raises(InputError, match="is not an index"):
        build_index(write_text(tmp_path / "a.txt", OLD), tmp_path / out, lang="en")
    assert [(path.name, path.read_text()) for path in (tmp_path / "notes").iterdir()] == [
        ("manifest.json", "{}")
    ]


def test_a_damaged_index_is_refused_by_name(command, tmp_path):
    index = text_index(tmp_path, OLD)
    shard = index.path / "data" / index.manifest.shards[0].file
    whole = shard.read_bytes()
    shard.write_bytes(whole[:99] + bytes([whole[99] ^ 1]) + whole[100:])
    assert command("index", "verify", index.path).refuses(f"{shard.name} does not match its checksum")
    shard.write_bytes(whole[:-1])
    for read in (Index, index_info):
        with pytest.raises(ResourceError, match=f"{index.path} is damaged: data/{shard.name}"):
            read(index.path)
    (index.path / "manifest.json").write_text('{"format": "wordfit-index", "ver')
    with pytest.raises(ResourceError, match=r"manifest\.json cannot be read"):
        Index(index.path)
    assert holds(text_index(tmp_path, NEW), NEW)


def test_a_newer_index_is_neither_read_nor_replaced(tmp_path):
    manifest = text_index(tmp_path, OLD).path / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"version": 99}))
    with pytest.raises(ResourceError, match="format 99"):
        Index(manifest.parent)
    with pytest.raises(ResourceError, match="upgrade wordfit"):
        text_index(tmp_path, NEW)


def copy_with_a_change(tmp_path_factory, kind, pattern, data):
    """A copy of a released index in which a few bytes of one file are overwritten."""
    folder = shutil.copytree(RELEASED / kind, tmp_path_factory.mktemp("damaged") / "index")
    files = sorted(folder.glob(pattern))
    file = files[data.draw(st.integers(0, len(files) - 1))]
    whole = file.read_bytes()
    noise = data.draw(st.binary(min_size=1, max_size=8) | st.text("019-.,[]{}", min_size=1).map(str.encode))
    at = data.draw(st.integers(0, len(whole) - len(noise)))
    file.write_bytes(whole[:at] + noise + whole[at + len(noise) :])
    return folder


@given(st.sampled_from(["text", "tables"]), st.data())
def test_a_changed_manifest_is_refused(tmp_path_factory, kind, data):
    folder = copy_with_a_change(tmp_path_factory, kind, "manifest.json", data)
    try:
        assert Index(folder).manifest == Index(RELEASED / kind).manifest
    except ResourceError as refusal:
        assert str(folder) in str(refusal)  # noqa: PT017


@settings(max_examples=200)
@given(st.sampled_from(["text", "tables"]), st.data())
def test_changed_data_never_crashes_compiled_code_and_fails_verification(tmp_path_factory, kind, data):
    folder = copy_with_a_change(tmp_path_factory, kind, "data/*", data)
    released = RELEASED / kind / "data"
    assume(any(file.read_bytes() != (released / file.name).read_bytes() for file in folder.glob("data/*")))
    with suppress(ResourceError):
        Index(folder).counts([["strong", "tea"], ["powerful", "engine"], ["we", "need", "the"]])
    with pytest.raises(ResourceError, match="does not match its checksum"):
        verify_index(folder)


def test_another_tokeniser_is_reported(tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("wordfit"), "propagate", True)
    path = Path(build_index(write_text(tmp_path / "a.txt", OLD), tmp_path / "index", lang="en").path)
    dataclasses.replace(Index(path).manifest, tokenizer="wordfit-en 0").write(path)
    assert holds(Index(path), OLD)
    assert "was cut by wordfit-en 0" in caplog.text
