"""The paragraphs, headings and table cells of Markdown.

markdown-it gives a block's lines but no offsets inside it, so its inline rules are watched as they run.
"""

import re
from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import compress
from typing import Any

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline

from wordfit.documents.prose import Prose, join_lines

Rule = Callable[[StateInline, bool], bool]

_FRONT_MATTER = re.compile(
    r"(---|\+\+\+)[ \t]*[\r\n]+\w[\w -]*[:=].*?[\r\n](?:\1|\.\.\.)[ \t]*(?![^\r\n])", re.DOTALL
)
# What CommonMark lacks and writers use: formulae, templates, wiki links, and code in HTML.
_EXTENSIONS = re.compile(
    r"\$\$[^$]{1,2000}\$\$|\$(?=\S)[^$]{1,200}(?<=\S)\$(?!\d)|\{[{%][^{}]{1,200}[%}]\}|\[\[[^][]{1,200}\]\]"
    r"|\[\^[^][]{1,60}\]|<(code|kbd|samp|tt|a)\b[^<]{1,500}</\1>"
)
_PROSE, _LOCKED, _MARKUP = 0, 1, 2
_RULES: dict[str, Rule] = {
    "backticks": rules_inline.backtick,
    "link": rules_inline.link,
    "image": rules_inline.image,
    "autolink": rules_inline.autolink,
    "html_inline": rules_inline.html_inline,
    "entity": rules_inline.entity,
    "escape": rules_inline.escape,
    "emphasis": rules_inline.emphasis.tokenize,
    "strikethrough": rules_inline.strikethrough.tokenize,
}


def paragraphs(text: str, line_starts: Sequence[int]) -> Iterator[Prose]:
    front = _FRONT_MATTER.match(text)
    at = front.end() if front else 0
    env: dict[str, Any] = {}
    for token in _parser().parse(re.sub(r"[^\r\n]", " ", text[:at]) + text[at:], env):
        if token.type != "inline" or not token.map:
            continue
        lines = []
        for number, line in enumerate(token.content.split("\n"), token.map[0]):
            limit = line_starts[number + 1] if number + 1 < len(line_starts) else len(text)
            start = text.find(line.strip(), max(at, line_starts[number]), limit)
            if line.strip() and start >= 0:
                at = start + len(line.strip())
                lines.append((start, at))
        if lines:
            yield _without_markup(join_lines(text, lines), env)


def _without_markup(raw: Prose, env: dict[str, Any]) -> Prose:
    kinds = bytearray(raw.locked)
    for found in _EXTENSIONS.finditer(raw.text):
        kinds[found.start() : found.end()] = bytes([_LOCKED]) * len(found[0])
    parser = _parser()
    parser.inline.tokenize(StateInline(raw.text, parser, env | {"text": raw.text, "kinds": kinds}, []))
    shown = [kind != _MARKUP for kind in kinds]
    return Prose(
        "".join(compress(raw.text, shown)),
        array("q", compress(raw.offsets, shown)),
        bytes(compress(kinds, shown)),
    )


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    parser.core.ruler.disable(["inline", "text_join"])
    for name, rule in _RULES.items():
        parser.inline.ruler.at(name, _watched(name, rule))
    return parser


def _watched(name: str, rule: Rule) -> Rule:
    def run(state: StateInline, silent: bool) -> bool:
        start = state.pos
        matched = rule(state, silent)
        # An image's description is parsed again as a text of its own.
        if matched and not silent and state.src is state.env["text"]:
            _mark(state.env["kinds"], name, state, start)
        return matched

    return run


def _mark(kinds: bytearray, rule: str, state: StateInline, start: int) -> None:
    """Code and a link's words stay as context. The rest of the markup is not read at all."""
    end = state.pos
    shown = range(0)
    if rule == "link":
        shown = range(start + 1, state.md.helpers.parseLinkLabel(state, start, True))
    elif rule in ("backticks", "autolink", "entity") or kinds[start] == _LOCKED:
        shown = range(start, end)
    elif rule == "escape":
        shown = range(start + 1, end)
    for i in range(start, end):
        kinds[i] = max(kinds[i], _LOCKED) if i in shown else _MARKUP
