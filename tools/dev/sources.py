"""Finds the project's C++ files and reads their includes."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FOLDERS = ("include", "src", "tests", "games", "examples", "bench", "tools", "cmake")
SUFFIXES = (".cpp", ".hpp")
INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*([<"])([^>"\n]+)[>"]', re.MULTILINE)


def files_under(folder):
    return sorted(path for path in folder.rglob("*") if path.suffix in SUFFIXES and path.is_file())


def files_to_lint(names):
    """The C++ files among `names` and under the folders there, or all of the project's if it is empty."""
    files = []
    for path in [Path(name).resolve() for name in names] or [ROOT / folder for folder in FOLDERS]:
        if names and not path.exists():
            sys.exit(f"{path}: no such file or folder")
        files += [path] if path.is_file() else files_under(path)
    lines = (ROOT / ".clang-format-ignore").read_text().splitlines()
    ignored = {ROOT / line for line in lines if line and not line.startswith("#")}
    return [path for path in dict.fromkeys(files) if path.suffix in SUFFIXES and path not in ignored]
