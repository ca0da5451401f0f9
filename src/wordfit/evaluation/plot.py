"""The paper's Figures 2 to 6 as one SVG picture: a row of two charts for each gold file or rater."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import cycle
from pathlib import Path

from wordfit.evaluation.paraphrase import Figures
from wordfit.files.atomic import write_atomically
from wordfit.files.text import Source

# Okabe and Ito's colours, which colour-blind readers can tell apart.
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00")
_WIDTH, _HEIGHT, _MARGIN, _TICKS = 340, 180, 60, 4
_ROW = _HEIGHT + 2 * _MARGIN


def write_plot(figures: Sequence[Figures], out: Source) -> None:
    colours = dict(zip(dict.fromkeys(f.method for f in figures), cycle(_COLOURS), strict=False))
    judges = list(dict.fromkeys(f.judge for f in figures))
    shapes = [
        _text(_MARGIN + 120 * place, 24, f"■ {method}", "start", colour)
        for place, (method, colour) in enumerate(colours.items())
    ]
    for row, judge in enumerate(judges):
        own, top = [(f, colours[f.method]) for f in figures if f.judge == judge], row * _ROW + _MARGIN + 25
        shapes.append(_text(_MARGIN, top - 32, judge, "start"))
        for left, chart in ((_MARGIN, _bars(own)), (2 * _MARGIN + _WIDTH, _lines(own))):
            shapes += [f'<g transform="translate({left} {top})">', *chart, "</g>"]
    size = f'width="{3 * _MARGIN + 2 * _WIDTH}" height="{len(judges) * _ROW}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">'
    picture = "\n".join([opening, f'<rect {size} fill="white"/>', *shapes, "</svg>\n"])
    write_atomically(Path(out), picture.encode(errors="replace"))


def _bars(figures: Sequence[tuple[Figures, str]]) -> Iterator[str]:
    step = _step(max(f.top_ten.hits for f, _ in figures))
    yield from _axes("Targets with an acceptable answer", ["at rank 1", "in the top 10"], step)
    width = _WIDTH / 2 / (len(figures) + 1)
    for place, (found, colour) in enumerate(figures):
        for group, share in enumerate((found.first, found.top_ten)):
            x, y = group * _WIDTH / 2 + (place + 0.5) * width, _y(share.hits, step)
            yield f'<rect x="{x:.1f}" y="{y:.1f}" width="{width - 2:.1f}" height="{_HEIGHT - y:.1f}" fill="{colour}"/>'
            yield _text(x + width / 2, y - 3, share.hits)


def _lines(figures: Sequence[tuple[Figures, str]]) -> Iterator[str]:
    step, ranks = _step(max(max(f.by_rank) for f, _ in figures)), len(figures[0][0].by_rank)
    yield from _axes("Acceptable answers by rank", range(1, ranks + 1), step)
    for found, colour in figures:
        points = (
            f"{(at + 0.5) * _WIDTH / ranks:.1f},{_y(n, step):.1f}" for at, n in enumerate(found.by_rank)
        )
        yield f'<polyline points="{" ".join(points)}" fill="none" stroke="{colour}" stroke-width="2.5"/>'


def _axes(title: str, labels: Sequence[object], step: int) -> Iterator[str]:
    yield _text(_WIDTH / 2, -12, title)
    for count in range(0, step * _TICKS + 1, step):
        yield f'<path d="M0 {_y(count, step):.1f}h{_WIDTH}" stroke="#ddd"/>'
        yield _text(-6, _y(count, step) + 4, count, "end")
    for place, label in enumerate(labels):
        yield _text((place + 0.5) * _WIDTH / len(labels), _HEIGHT + 18, label)


def _step(highest: int) -> int:
    """A round distance between ticks that leaves room above the highest count."""
    steps = (first * 10**power for power in range(20) for first in (1, 2, 3, 4, 5))
    return int(next(step for step in steps if step * _TICKS > 1.05 * highest))


def _y(count: int, step: int) -> float:
    return _HEIGHT * (1 - count / (step * _TICKS))


def _text(x: float, y: float, text: object, anchor: str = "middle", colour: str = "#222") -> str:
    shown = escape("".join(filter(str.isprintable, str(text))))
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" fill="{colour}">{shown}</text>'
