"""Finds the manual's pages, and reads their code blocks."""

import re
import sys
import textwrap
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FENCE = re.compile(r"( *)(`{3,}|~{3,})(.*)")
NOTE = re.compile(r" *<!-- *(given|from):")


class PageError(Exception):
    def __init__(self, line, reason):
        super().__init__(reason)
        self.line = line


@dataclass
class Passage:
    """Some lines of a page, and the number of the first."""

    line: int
    text: str


@dataclass
class Block:
    """A fenced block, with the `given` and `from` comments that stand before it."""

    language: str
    code: Passage
    notes: dict[str, Passage] = field(default_factory=dict)


def pages_named(names):
    """The pages among `names`, or every page if it is empty."""
    for name in names:
        if not Path(name).is_file():
            sys.exit(f"{name}: no such page")
    return [Path(name).resolve() for name in names] or sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def read_page(path):
    """The page's blocks, and its other lines by number."""
    blocks, prose, notes = [], {}, {}
    lines = enumerate(path.read_text(encoding="utf-8").splitlines(), 1)

    def until(first, ends, what):
        taken = []
        for _, text in lines:
            taken.append(text)
            if ends(text):
                return taken
        raise PageError(first, f"this {what} is never closed")

    def refuse_waiting_notes():
        for kind, waiting in notes.items():
            raise PageError(waiting.line, f"a `{kind}` comment must stand just before a code block")

    for number, line in lines:
        if note := NOTE.match(line):
            if note[1] in notes:
                raise PageError(number, f"a block has one `{note[1]}` comment; join the two")
            rest = [] if "-->" in line else until(number, lambda text: "-->" in text, "comment")
            notes[note[1]] = Passage(number, "\n".join([line[note.end() :], *rest]).partition("-->")[0])
        elif (fence := FENCE.fullmatch(line)) and "`" not in fence[3]:
            code = until(number, lambda text: text.strip() == fence[2], "block")[:-1]
            blocks.append(Block(fence[3].strip(), Passage(number + 1, textwrap.dedent("\n".join(code))), notes))
            notes = {}
        else:
            prose[number] = line
            if line.strip():
                refuse_waiting_notes()
    refuse_waiting_notes()
    return blocks, prose
