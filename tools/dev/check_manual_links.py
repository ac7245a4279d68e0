"""usage: check_manual_links.py. Checks that the manual's links lead somewhere, and that the README leads to it all."""

import re
import sys
from collections import Counter

from pages import ROOT, PageError, pages_named, read_page

CODE = re.compile(r"(`+)(?:(?!\n\n).)*?\1", re.DOTALL)
LINK = re.compile(r"""\]\(([^)\s]*)[^)]*\)|\b(?:src|href)="([^"]*)"|^\[[^\]\n]+\]: +(\S+)""", re.MULTILINE)
HEADING = re.compile(r"#{1,6} +(.*)")
MENTION = re.compile(r"\bdocs/[\w/-]+\.md\b")
SOURCE_FOLDERS = (".ci", "bench", "cmake", "deploy", "examples", "games", "include", "src", "tests", "tools")
SOURCE_SUFFIXES = ("", ".cmake", ".cpp", ".hpp", ".py", ".sh", ".txt", ".yaml")


def anchors_of(prose):
    """The headings, as GitHub names them."""
    seen, anchors = Counter(), set()
    for line in prose.values():
        if heading := HEADING.fullmatch(line):
            words = re.sub(r"\]\([^)]*\)", "", heading[1]).strip().lower()
            name = re.sub(r"[^\w -]", "", words).replace(" ", "-")
            anchors.add(f"{name}-{seen[name]}" if seen[name] else name)
            seen[name] += 1
    return anchors


def links_of(prose):
    """Each link within the checkout, and its line."""
    text = "\n".join(prose.get(number, "") for number in range(1, max(prose, default=0) + 1))
    text = CODE.sub(lambda code: re.sub(r"[^\n]", " ", code[0]), text)
    for link in LINK.finditer(text):
        if not re.match(r"[a-z]+:", target := link[link.lastindex]):
            yield text.count("\n", 0, link.start()) + 1, target


def page_problems():
    pages, leads_to = {}, {}
    for page in pages_named([]):
        try:
            pages[page] = read_page(page)[1]
        except PageError as error:
            yield page, error.line, str(error)
    anchors = {page: anchors_of(prose) for page, prose in pages.items()}
    for page, prose in pages.items():
        for line, link in links_of(prose):
            name, _, anchor = link.partition("#")
            target = (page.parent / name).resolve() if name else page
            leads_to.setdefault(page, []).append(target)
            if not link or not target.exists() or not target.is_relative_to(ROOT):
                yield page, line, f"there is no file '{name}'"
            elif anchor and target in anchors and anchor not in anchors[target]:
                yield page, line, f"{target.relative_to(ROOT)} has no heading #{anchor}"

    reached, waiting = set(), [ROOT / "README.md"]
    while waiting:
        if (target := waiting.pop()) not in reached:
            reached.add(target)
            waiting += leads_to.get(target, [])
    for file in sorted({*pages, *ROOT.glob("docs/**/*.*")} - reached):
        yield file, 1, "no chain of links leads here from README.md"


def source_problems():
    """Comments and messages name pages too. The manual's own tests name pages that they make."""
    files = [*ROOT.iterdir(), *(file for folder in SOURCE_FOLDERS for file in (ROOT / folder).rglob("*"))]
    for file in sorted(files):
        if file.suffix in SOURCE_SUFFIXES and file.is_file() and file.parent != ROOT / "tests/manual":
            text = file.read_text(encoding="utf-8", errors="replace")
            for mention in MENTION.finditer(text):
                if not (ROOT / mention[0]).is_file():
                    yield file, text.count("\n", 0, mention.start()) + 1, f"there is no page {mention[0]}"


def main():
    problems = [*page_problems(), *source_problems()]
    for file, line, reason in problems:
        print(f"{file.relative_to(ROOT)}:{line}: {reason}", file=sys.stderr)
    return int(bool(problems))


if __name__ == "__main__":
    sys.exit(main())
