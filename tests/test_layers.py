"""The shape of the package: imports run downward, and only `languages/` knows one language from another."""

import ast
import subprocess
import sys
from pathlib import Path

import wordfit

ROOT = Path(wordfit.__file__).parent
LAYERS = (
    ("__main__",),
    ("cli",),
    ("web",),
    ("__init__", "indexes", "evaluation"),
    ("tasks",),
    ("methods", "documents"),
    ("corpus", "encoder"),
    ("languages",),
    ("files", "cluster", "workers", "interning", "compiled", "progress", "lazy", "errors", "_version"),
)
DEPTHS = {part: depth for depth, layer in enumerate(LAYERS) for part in layer}
BOTTOM = len(LAYERS) - 1


def nodes():
    for file in sorted(ROOT.rglob("*.py")):
        part = file.relative_to(ROOT).parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            yield part, f"{file.relative_to(ROOT)}:{getattr(node, 'lineno', 0)}", node


def imported(node):
    if isinstance(node, ast.ImportFrom):
        names = [f"{node.module}.{alias.name}" for alias in node.names]
    else:
        names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
    parts = [name.split(".")[1] for name in names if name.startswith("wordfit.")]
    return [part if part in DEPTHS else "__init__" for part in parts]


def test_imports_run_downward():
    upward = [
        f"{place} imports {other}"
        for part, place, node in nodes()
        for other in imported(node)
        if other != part and DEPTHS[other] <= DEPTHS[part] and not DEPTHS[other] == DEPTHS[part] == BOTTOM
    ]
    assert upward == []


def test_only_languages_compares_language_codes():
    compared = [
        place
        for part, place, node in nodes()
        if part != "languages" and isinstance(node, ast.Compare)
        if any(
            isinstance(side, ast.Constant) and side.value in ("zh", "ja", "en") for side in node.comparators
        )
    ]
    assert compared == []


def test_help_loads_nothing_heavy():
    script = (
        "import sys; from wordfit.cli import build_parser; build_parser().format_help(); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    heavy = {"numpy", "numba", "onnxruntime", "tokenizers", "sudachipy", "rjieba", "wordfreq", "fastapi"}
    assert heavy.isdisjoint(loaded.split())
