"""Fits a `Network` to lists of rows, with Adam. Needs NumPy alone."""

import inspect
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from wordfit.files.atomic import write_atomically
from wordfit.languages import Language
from wordfit.methods.network import Network, Values, sigmoid


@dataclass(frozen=True, slots=True)
class Ranking:
    """Rows that compete, and each one's gold weight: 0 for a wrong one."""

    matrix: Values
    gold: Values


@dataclass(frozen=True, slots=True)
class Recipe:
    units: int = 24
    members: int = 1
    """Networks fitted from different starts, and averaged."""
    steps: int = 1200
    lists: int = 48
    rate: float = 0.01
    decay: float = 1e-3
    pointwise: float = 0.1
    """The weight of each row's own logistic loss, which ties logits to probabilities, beside the listwise one."""
    corrects: str | None = None
    """A feature that is an earlier network's logit. This one then learns only what to add to it."""


def fit(rankings: Sequence[Ranking], names: tuple[str, ...], recipe: Recipe) -> Network:
    rows = np.concatenate([ranking.matrix for ranking in rankings])
    mean, spread = rows.mean(0), np.maximum(rows.std(0), 0.05)
    carried = np.array([name == recipe.corrects for name in names], np.float32)
    scaled = [Ranking((ranking.matrix - mean) / spread, ranking.gold) for ranking in rankings]
    members = [
        _fit_one(scaled, carried * spread, recipe, np.random.default_rng(seed))
        for seed in range(recipe.members)
    ]
    layer = np.hstack(
        [*(first[:, :-1] for first, _ in members), np.mean([first[:, -1:] for first, _ in members], axis=0)]
    )
    layer[:-1, -1] += carried * spread
    weights = layer[:-1] / spread[:, None]
    outputs = np.concatenate([second for _, second in members]) / len(members)
    return Network(names, weights, layer[-1] - mean @ weights, outputs)


def save(network: Network, language: Language, file: str, source: str) -> None:
    """Into the language's folder in the source tree."""
    write_atomically(Path(inspect.getfile(type(language))).with_name(file), network.dumps(source).encode())


def calibrated(
    network: Network, held_out: Sequence[Values], rankings: Sequence[Ranking]
) -> tuple[Network, list[Values]]:
    """A network and some held-out logits, scaled and shifted so that those give true probabilities."""
    logits, right = np.concatenate(held_out), np.concatenate([ranking.gold > 0 for ranking in rankings])
    design, line = np.stack([logits, np.ones_like(logits)], 1), np.array([1.0, 0.0])
    for _ in range(10):  # Newton's method.
        chances = sigmoid(design @ line)
        line += np.linalg.solve(design.T * (chances * (1 - chances)) @ design, design.T @ (right - chances))
    scale, shift = line.tolist()
    biases = network.biases * scale
    biases[-1] += shift
    scaled = replace(network, weights=network.weights * scale, biases=biases)
    return scaled, [values * scale + shift for values in held_out]


def _fit_one(
    rankings: Sequence[Ranking], fixed: Values, recipe: Recipe, chance: np.random.Generator
) -> list[Values]:
    """The first layer, with its biases as a last row, and the outputs. `fixed` is a further linear term."""
    width = rankings[0].matrix.shape[1]
    first = chance.normal(0, 0.5 * width**-0.5, (width + 1, recipe.units + 1)).astype(np.float32)
    parameters = [first, chance.normal(0, 0.1, recipe.units).astype(np.float32)]
    moments = [np.zeros((2, *values.shape), np.float32) for values in parameters]
    for step in range(1, recipe.steps + 1):
        batch = [rankings[i] for i in chance.integers(len(rankings), size=recipe.lists)]
        rate = recipe.rate * min(1, 2 * (1 - step / (recipe.steps + 1)))
        for values, slope, moment in zip(
            parameters, _slopes(batch, parameters, fixed, recipe), moments, strict=True
        ):
            moment[0] += 0.1 * (slope - moment[0])
            moment[1] += 0.01 * (slope**2 - moment[1])
            values -= rate * moment[0] / (1 - 0.9**step) / (np.sqrt(moment[1] / (1 - 0.99**step)) + 1e-8)
    return parameters


def _slopes(
    batch: Sequence[Ranking], parameters: list[Values], fixed: Values, recipe: Recipe
) -> list[Values]:
    first, second = parameters
    rows, gold = np.concatenate([r.matrix for r in batch]), np.concatenate([r.gold for r in batch])
    lists = np.repeat(np.arange(len(batch)), [len(r.gold) for r in batch])
    hidden = rows @ first[:-1] + first[-1]
    active = np.maximum(hidden[:, :-1], 0)
    logits = active @ second + hidden[:, -1] + rows @ fixed
    odds, totals = np.exp(logits.clip(-30, 30)), np.bincount(lists, gold)[lists]
    listwise = (totals > 0) * odds / np.bincount(lists, odds)[lists] - gold / np.maximum(totals, 1e-9)
    pull = ((listwise + recipe.pointwise * (sigmoid(logits) - (gold > 0))) / len(batch)).astype(np.float32)
    back = np.hstack([(active > 0) * second * pull[:, None], pull[:, None]])
    slope = np.vstack([rows.T @ back + recipe.decay * first[:-1], back.sum(0)])
    return [slope, active.T @ pull + recipe.decay * second]
