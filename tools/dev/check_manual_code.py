"""Checks that the C++ of the manual compiles, and that its excerpts are exact. CONTRIBUTING.md has the convention."""

import argparse
import re
import shlex
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

from pages import ROOT, PageError, Passage, pages_named, read_page

OTHER_LANGUAGES = ("cmake", "dockerfile", "glsl", "json", "jsonc", "sh", "text", "xml", "yaml")
FLAGS = (
    "-std=c++20", "-fsyntax-only", "-Iinclude", "-Itests", "-Wall", "-Wextra", "-Wpedantic",
    # An example may name a thing only to show it, and option structs are given in part.
    "-Wno-unused", "-Wno-unused-parameter", "-Wunused-result", "-Wno-missing-field-initializers",
)

NOT_CODE = re.compile(
    r"""//[^\n]*|/\*.*?\*/|R"(\w*)\(.*?\)\1"|"(?:\\.|[^"\\\n])*"|(?<!\w)'(?:\\.|[^'\\\n])+'""", re.DOTALL
)
INCLUDE = re.compile(r"^[ \t]*#[ \t]*include\b.*", re.MULTILINE)
DIRECTIVE = re.compile(r"^[ \t]*#(?![ \t]*include\b)", re.MULTILINE)
MAIN = re.compile(r"^int main\(", re.MULTILINE)
DECLARATION = re.compile(
    r"(struct|class|enum|union|namespace|using|template|constexpr|inline|static|static_assert|extern|void)\b"
)
FUNCTION = re.compile(r"(?!(if|else|for|while|switch|do|try)\b)[^=(){;]+(operator\S+)?\(.*\}", re.DOTALL)
GOES_ON = re.compile(r"\s*(else|catch)\b")
LOOKS_LIKE_CPP = re.compile(r"weft::\w.*[)}];|#include <weft/")
GAP = re.compile(r"^[ \t]*(?://|#) \.\.\.$", re.MULTILINE)


def blank(match):
    return re.sub(r"[^\n]", " ", match[0])


def items_of(passage):
    """Each declaration and statement at the top of the passage, and whether it is a declaration."""
    text = INCLUDE.sub("", passage.text)
    lines, bare = text.split("\n"), NOT_CODE.sub(blank, text).split("\n")
    first = depth = 0
    for index, line in enumerate(bare):
        depth += sum(map(line.count, "({[")) - sum(map(line.count, ")}]"))
        after = "\n".join(bare[index + 1 :])
        if (depth == 0 and line.rstrip().endswith((";", "}")) and not GOES_ON.match(after)) or not after.strip():
            if code := "\n".join(bare[first : index + 1]).strip():
                item = Passage(passage.line + first, "\n".join(lines[first : index + 1]))
                yield item, bool(DECLARATION.match(code) or FUNCTION.fullmatch(code))
            first = index + 1


def placed(page, passage):
    return f'#line {passage.line} "{page}"\n{passage.text}\n'


def includes_of(page, passage):
    lines = enumerate(passage.text.split("\n"), passage.line)
    return "".join(placed(page, Passage(number, line)) for number, line in lines if INCLUDE.match(line))


def fragment(page, passages):
    """Opens a namespace for each passage, so that later blocks see what it declares, and may declare it anew."""
    source = statements = ""
    for passage in passages:
        source += f"namespace line_{passage.line} {{\n"
        statements += "{\n"
        for item, declares in items_of(passage):
            if declares:
                source += placed(page, item)
            else:
                statements += placed(page, item)
    return f"{source}void statements(WEFT_MANUAL_GRANTED) {{\n{statements}{'}' * len(passages)}}}\n"


def check_excerpt(block):
    note = block.notes["from"]
    name = note.text.strip()
    if not (ROOT / name).is_file():
        raise PageError(note.line, f"there is no file {name}")
    if block.language == "cpp" and not name.endswith((".cpp", ".hpp")):
        raise PageError(note.line, f"{name} is not C++, so nothing compiles this block")
    source, start = (ROOT / name).read_text(encoding="utf-8").split("\n"), 0
    for piece in GAP.split(block.code.text):
        wanted = textwrap.dedent(piece).strip("\n")
        count = len(wanted.splitlines())
        places = range(start, len(source) - count + 1)
        found = next((at for at in places if textwrap.dedent("\n".join(source[at : at + count])) == wanted), None)
        if found is None:
            known = {line.strip() for line in source}
            lines = enumerate(block.code.text.split("\n"), block.code.line)
            for number, line in lines:
                if line.strip() not in known and not GAP.match(line):
                    raise PageError(number, f"{name} has no such line")
            raise PageError(block.code.line, f"{name} does not have these lines in this order; mark gaps by `// ...`")
        start = found + count


class Sources:
    """What there is to compile: each whole program by itself, and all the fragments as one file."""

    def __init__(self):
        self.programs = {}
        self.includes = ""
        self.fragments = ""

    def add_page(self, path):
        """Yields what is wrong with the page before any compiler sees it."""
        page = path.relative_to(ROOT)
        try:
            blocks, prose = read_page(path)
        except PageError as error:
            yield error
            return
        for number, line in prose.items():
            if line.startswith("    ") and LOOKS_LIKE_CPP.search(re.sub(r"`.*?`", "", line)):
                yield PageError(number, "this looks like C++; put it in a ```cpp block, so that it is compiled")
        name = re.sub(r"\W", "_", str(page))
        source, depth = f"namespace {name} {{\n", 1
        for block in blocks:
            try:
                if passages := self.sort_block(page, name, block):
                    self.includes += "".join(includes_of(page, passage) for passage in passages)
                    source += fragment(page, passages)
                    depth += len(passages)
            except PageError as error:
                yield error
        if depth > 1:
            self.fragments += source + "}" * depth + "\n"

    def sort_block(self, page, name, block):
        """The passages of a fragment. Any other kind of block is dealt with here."""
        code, given = block.code, block.notes.get("given")
        if block.language not in ("cpp", *OTHER_LANGUAGES):
            raise PageError(code.line - 1, f"name this block's language: cpp, {', '.join(OTHER_LANGUAGES)}")
        if block.language != "cpp" and LOOKS_LIKE_CPP.search(code.text):
            raise PageError(code.line - 1, "this looks like C++; mark it cpp, so that it is compiled")
        if given and (block.language != "cpp" or "from" in block.notes or MAIN.search(code.text)):
            raise PageError(given.line, "only a fragment of C++ takes a `given` comment")
        if "from" in block.notes:
            check_excerpt(block)
        elif block.language == "cpp":
            passages = [given, code] if given else [code]
            for passage in passages:
                if DIRECTIVE.search(NOT_CODE.sub(blank, passage.text)):
                    raise PageError(passage.line, "only #include is allowed, since other directives can hide code")
            if not MAIN.search(code.text):
                return passages
            self.programs[f"{name}_{code.line}.cpp"] = placed(page, code)
        return []

    def files(self):
        headers = [path.relative_to(ROOT / "include") for path in sorted(ROOT.glob("include/**/*.hpp"))]
        public = "".join(f"#include <{header}>\n" for header in headers if "detail" not in header.parts)
        joined = f"{public}#include <manual/prelude.hpp>\n{self.includes}{self.fragments}"
        return self.programs | ({"fragments.cpp": joined} if self.fragments else {})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", metavar="PAGE", help="default: every page")
    parser.add_argument("--compiler", default="ccache c++" if shutil.which("ccache") else "c++", metavar="COMMAND")
    parser.add_argument("--into", type=Path, default=ROOT / "build/manual", help="where the sources are written")
    parser.add_argument("--allow-warnings", action="store_true")
    arguments = parser.parse_args()

    sources, failed = Sources(), False
    for path in pages_named(arguments.pages):
        for error in sources.add_page(path):
            print(f"{path.relative_to(ROOT)}:{error.line}: error: {error}", file=sys.stderr)
            failed = True
    strictness = [] if arguments.allow_warnings else ["-Werror"]
    arguments.into.mkdir(parents=True, exist_ok=True)
    for name, text in sources.files().items():
        file = arguments.into.resolve() / name
        file.write_text(text, encoding="utf-8")
        # With every path relative to the root, all checkouts share what ccache knows.
        shown = file.relative_to(ROOT) if file.is_relative_to(ROOT) else file
        command = [*shlex.split(arguments.compiler), *FLAGS, *strictness, "-c", str(shown)]
        failed |= subprocess.run(command, cwd=ROOT, check=False).returncode != 0
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
