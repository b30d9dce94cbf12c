"""The Markdown: CommonMark with tables, callouts and task lists, at a cost that is capped.

Raw HTML stays text. `document` has already put a number in place of each `[[link]]`.
"""

import re
from collections.abc import Iterator
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.parser_inline import ParserInline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

PICTURE = "picture:"
# Code points that Unicode keeps for a program's own use.
LINK, SECRET_OPEN, SECRET_CLOSE = "\ufdd0", "\ufdd1", "\ufdd2"
OWN_MARK = re.compile(rf"\[{LINK}([0-9]+)\]|\[({SECRET_OPEN}|{SECRET_CLOSE})\]")

# A list inside a list is two levels deeper.
MAX_DEPTH = 100
# Copying this many characters counts as one step.
_CHARACTERS_IN_A_STEP = 16
_ADDRESS = re.compile(rf"https?://|mailto:|[/#]|{PICTURE}", re.IGNORECASE)
_CALLOUT = re.compile(r"\[!([^]\n]{1,40})\][+-]?[ \t]*+([^\n]*+)\n?")
_TASK = re.compile(r"\[([^]\n])\](?:[ \t]+|\Z)")


class TooComplex(Exception):
    """The text would take more steps to read than it is allowed."""


class Budget:
    """The steps that are left. Each token, line tried and stretch of address is one."""

    def __init__(self, steps: int) -> None:
        self.steps = steps

    def spend(self, steps: int = 1) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise TooComplex


class _Tokens(list[Token]):
    """Counts tokens as they are made, since a short table can ask for millions of empty cells."""

    budget: Budget

    def append(self, token: Token) -> None:
        self.budget.spend()
        super().append(token)


def parse(text: str, budget: Budget) -> list[Token]:
    """Parse Markdown into tokens. Raises `TooComplex` if that overruns the budget."""
    environment, counted = {"budget": budget}, _Tokens()
    counted.budget = budget
    budget.spend(4 + text.count("\n") // 2)
    _markdown.block.parse(text, _markdown, environment, counted)
    tokens = list(_with_callouts_and_tasks(counted))
    for token in tokens:
        if token.type == "inline" and token.content:
            token.children = token.children or []
            token.children += _markdown.inline.parse(token.content, _markdown, environment, [])
            for child in token.children:
                # One long address can be used many times over.
                size = sum(len(str(value)) for value in child.attrs.values())
                budget.spend(1 + size // _CHARACTERS_IN_A_STEP)
                child.type = "text" if child.type == "text_special" else child.type
    return tokens


def render(tokens: list[Token]) -> str:
    return str(_markdown.renderer.render(tokens, _markdown.options, {}))


def _with_callouts_and_tasks(tokens: list[Token]) -> Iterator[Token]:
    for place, token in enumerate(tokens):
        parent = tokens[place - 2] if token.type == "inline" and place > 1 else None
        if parent is None or tokens[place - 1].type != "paragraph_open":
            yield token
        elif parent.type == "blockquote_open" and (found := _CALLOUT.match(token.content)):
            parent.attrs["class"] = "callout"
            title = found[2] or found[1].partition("|")[0].capitalize()
            yield Token("strong_open", "strong", 1, attrs={"class": "callout-title"})
            yield Token("inline", "", 0, content=title)
            yield Token("strong_close", "strong", -1)
            token.content = token.content[found.end() :]
            yield token
        elif parent.type == "list_item_open" and (found := _TASK.match(token.content)):
            parent.attrs["class"] = "task"
            token.children = [Token("task", "", 0, meta={"done": found[1] != " "})]
            token.content = token.content[found.end() :]
            yield token
        else:
            yield token


def _count_line(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    state.env["budget"].spend()
    if state.level > MAX_DEPTH:
        raise TooComplex
    return False


def _count_inline(state: StateInline, silent: bool) -> bool:
    # Some of the library's rules copy the rest of the paragraph to look at its start.
    copied = len(state.src) - state.pos if state.src[state.pos] == "&" else 0
    state.env["budget"].spend(1 + copied // 50_000)
    return False


def _read_own_mark(state: StateInline, silent: bool) -> bool:
    found = OWN_MARK.match(state.src, state.pos, state.posMax)
    if found and not silent:
        state.push("named_link" if found[1] else "secret", "", 0).content = found[1] or found[2]
    if found:
        state.pos = found.end()
    return bool(found)


class _Inline(ParserInline):
    def skipToken(self, state: StateInline) -> None:
        state.env["budget"].spend()
        super().skipToken(state)


class _Markdown(MarkdownIt):
    def __init__(self, options: dict[str, Any]) -> None:
        super().__init__("commonmark", options)
        self.inline = _Inline()
        self.enable(["table", "strikethrough"])
        # A rule is also tried on each line that could end one of these.
        ended = ["paragraph", "reference", "blockquote", "list"]
        self.block.ruler.before("table", "count", _count_line, {"alt": ended})
        self.inline.ruler.before("text", "count", _count_inline)
        self.inline.ruler.before("link", "own_mark", _read_own_mark)

    def validateLink(self, url: str) -> bool:
        return bool(_ADDRESS.match(url))


# People expect a new line where they pressed Enter. Past `maxNesting` the library drops text.
_markdown = _Markdown(
    {"html": False, "breaks": True, "xhtmlOut": False, "maxNesting": MAX_DEPTH + 10}
)
