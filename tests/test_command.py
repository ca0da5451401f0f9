"""The command as a whole: its manual's examples, its ways of ending, and `setup` and `info`."""

import doctest
import json
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from wordfit import ResourceError, WordFit

ROOT = Path(__file__).parents[1]
ROW = json.dumps({"text": "It was a ___ choice.", "choices": ["hard", "tough"]}).encode() + b"\n"
CONSOLE = "\n".join(re.findall(r"```console\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL))


def steady(output):
    """Processors differ in the last digits, and so in the order of the runners-up."""
    return re.sub(r"[\d.█]+", "", output.splitlines()[0]).split()


@pytest.mark.parametrize("example", CONSOLE.split("$ ")[1:], ids=lambda example: example[:24])
def test_an_example_of_the_readme_prints_what_it_shows(command, example):
    line, shown = example.split("\n", 1)
    typed, _, run = line.rpartition(" | ")
    ran = command(*shlex.split(run)[1:], stdin=shlex.split(typed)[1] + "\n" if typed else "")
    assert steady(ran.stdout) == steady(shown)


def test_the_python_examples_run():
    results = doctest.testfile(str(ROOT / "docs" / "python.md"), module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed


def test_the_links_of_the_manual_lead_somewhere():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}

    broken = [
        f"{page.name}: {file}#{anchor}"
        for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md"))
        for file, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8"))
        for other in [page.parent / file if file else page]
        if not other.exists() or (anchor and anchor not in anchors(other))
    ]
    assert broken == []


@pytest.fixture
def batch():
    """A batch on a pipe, which has answered its first row and waits for the next."""
    with subprocess.Popen(
        [sys.executable, "-m", "wordfit", "choose", "--input", "-", "--json"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        bufsize=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdin.write(ROW)
        assert json.loads(process.stdout.readline())["id"] == 1
        yield process
        process.kill()


def test_ctrl_c_ends_quietly(batch):
    batch.send_signal(signal.SIGINT)
    assert batch.wait(30) == 130
    assert b"Traceback" not in batch.stderr.read()


def test_a_closed_pipe_ends_quietly(batch):
    batch.stdout.close()
    batch.stdin.write(ROW)
    assert batch.wait(30) == 141
    assert b"Traceback" not in batch.stderr.read()


def test_after_setup_the_hub_is_not_needed_and_info_lists_what_is_kept(command, tmp_path):
    assert command("setup", "--lang", "en").returncode == 0
    offline = {"HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path)}
    assert "bought" in command("suggest", "She [purchased] it.", env=offline).stdout
    (info,) = command("info", "--json").rows
    assert {"model", "dictionary"} <= {one["kind"] for one in info["stored"] if one["bytes"] > 1e6}
    assert info["versions"]["wordfit"] in command("--version").stdout


def test_cuda_is_refused_by_name_without_its_runtime():
    with pytest.raises(ResourceError, match="onnxruntime-gpu"):
        WordFit(device="cuda").choose("A ___ day.", ["big", "great"])
