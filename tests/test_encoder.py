import json
import shutil
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

from wordfit import ResourceError, WordFit
from wordfit.encoder.checkpoint import open_checkpoint
from wordfit.encoder.model import Encoder
from wordfit.encoder.passage import Passage
from wordfit.encoder.products import round_weights
from wordfit.languages import LANGUAGES

REFERENCE = json.loads((Path(__file__).parent / "data" / "reference.json").read_text(encoding="utf-8"))
QUESTION = ("choose", "我的___很忙", "工作", "任务", "--json")  # My (job, task) is busy


@pytest.mark.parametrize("language", LANGUAGES.values())
def test_fp32_graph_matches_transformers(language):
    encoder = Encoder.load(language.default_model, language, exact=True)
    cases = [case for case in REFERENCE if case["model"] == language.default_model]
    assert len(cases) == 2
    for case in cases:
        assert encoder.pieces.encode(case["text"]) == case["text_ids"][1:-1]
        _, predictions = encoder.read(Passage(case["ids"]), [case["row"]])
        assert encoder.distributions(predictions)[0, case["pieces"]] == pytest.approx(case["logs"], abs=2e-3)
        looked_up = encoder.logits(predictions, case["pieces"]) - encoder.normalisers([predictions])[0]
        assert looked_up == pytest.approx(case["logs"], abs=2e-3)


def test_a_branch_equal_to_the_trunk_reads_the_same(fit):
    encoder = fit.resources.encoders[LANGUAGES["en"]]
    ids = next(case["ids"] for case in REFERENCE if case["model"] == encoder.name)
    passage = Passage(ids)
    passage.branch([100, 200], range(2, 3))
    twin = passage.branch(ids[3:5], range(3, 5))
    states = encoder.states(passage, 1)[0]
    assert np.corrcoef(states[list(twin)].ravel(), states[3:5].ravel())[0, 1] > 0.999
    assert np.corrcoef(states[: len(ids)].ravel(), encoder.states(Passage(ids), 1)[0].ravel())[0, 1] > 0.999


@pytest.mark.parametrize("with_sample", [False, True])
def test_rounded_weights_cannot_saturate(with_sample):
    chance = np.random.default_rng(0)
    weights = chance.standard_t(3, (128, 300)).astype(np.float32)
    sample = (chance.normal(size=(200, 8)) @ chance.normal(size=(8, 128))).astype(np.float32)
    integers, steps = round_weights(weights, sample if with_sample else None)
    assert np.abs(integers.astype(int).reshape(-1, 2, 300).sum(1)).max() <= 128
    assert (np.abs(integers * steps - weights) / steps).mean() < 0.4


@pytest.fixture(scope="module")
def small_model(tmp_path_factory):
    """The Chinese model's first two layers, in a folder, with a bare vocab.txt for a tokeniser."""
    folder, whole = tmp_path_factory.mktemp("model"), open_checkpoint(LANGUAGES["zh"].default_model)
    tensors = load_file(whole.folder / "model.safetensors")
    kept = {k: v for k, v in tensors.items() if ".layer." not in k or k.split(".")[3] in ("0", "1")}
    save_file(kept, folder / "model.safetensors")
    (folder / "config.json").write_text(json.dumps(whole.config | {"num_hidden_layers": 2}))
    vocabulary = json.loads((whole.folder / "tokenizer.json").read_bytes())["model"]["vocab"]
    (folder / "vocab.txt").write_bytes("\n".join(sorted(vocabulary, key=vocabulary.get)).encode())
    return folder


def test_two_first_runs_at_once_and_a_damaged_cache(command, small_model, tmp_path):
    def ask(_=None):
        return command(*QUESTION, "--model", small_model, env={"WORDFIT_CACHE": str(tmp_path)})

    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(ask, range(2))
    assert first.rows == second.rows
    assert len(first.rows[0]["candidates"]) == 2
    assert ("Preparing" in first.stderr) != ("Preparing" in second.stderr)

    weights = max(tmp_path.glob("models/*/stage-*.weights"), key=lambda path: path.stat().st_size)
    for damage in (lambda data: data[:1000], lambda data: data[::-1]):
        weights.write_bytes(damage(weights.read_bytes()))
        again = ask()
        assert "Preparing" in again.stderr
        assert again.rows == first.rows
    assert ask().stderr == ""


def test_a_truncated_checkpoint_is_refused_by_name(small_model, tmp_path, monkeypatch):
    monkeypatch.setenv("WORDFIT_CACHE", str(tmp_path / "cache"))
    weights = shutil.copytree(small_model, tmp_path / "cut") / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:1_000_000])
    with pytest.raises(ResourceError, match=r"model\.safetensors is truncated"):
        WordFit(model=weights.parent).choose(*QUESTION[1:2], QUESTION[2:4])


def test_another_architecture_is_refused_by_name(command, tmp_path):
    (tmp_path / "config.json").write_text('{"model_type": "gpt2"}')
    assert command(*QUESTION, "--model", tmp_path).refuses("gpt2")


def test_unknown_model(command):
    assert command(*QUESTION, "--model", "./no/such/folder").refuses("unknown model")


def test_network_is_needed_only_at_first(command, fit, tmp_path):
    fit.choose(QUESTION[1], QUESTION[2:4])
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        offline = {"HF_ENDPOINT": f"http://127.0.0.1:{closed.getsockname()[1]}", "HF_HOME": str(tmp_path)}
        assert command(*QUESTION, env=offline).returncode == 0
        assert command(*QUESTION, env=offline | {"WORDFIT_CACHE": str(tmp_path)}).refuses("cannot be fetched")
