"""usage: tidy.py [FILE...]. Runs clang-tidy on the sources that have not yet passed as they now stand.

Most of clang-tidy's time goes on the standard library and GoogleTest, so the sources that a target has in one folder
are checked as one file. cmake/Join.cmake makes the same groups.
"""

import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from sources import INCLUDE, ROOT, files_to_lint

TIDY = "clang-tidy-22"
CONFIG = ROOT / ".clang-tidy"
BUILD = ROOT / "build/unjoined"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "weft/tidy"
CACHE_SECONDS = 30 * 24 * 3600
STAYS_APART = re.compile(r"^#define .*^#include |^// Not joined: ", re.MULTILINE | re.DOTALL)
JOINING_RULE = """clang-tidy: the sources in {} do not compile as one file. If each compiles alone, then two of them \
use one private name: rename it. See "Joined sources" in docs/building.md."""


@dataclass(frozen=True)
class Source:
    path: Path
    flags: tuple
    target: str

    @functools.cached_property
    def inputs(self):
        """This file and every header of the project that it can reach."""
        folders = tuple(Path(flag[2:]) for flag in self.flags if flag.startswith(f"-I{ROOT}"))
        found = [self.path]
        for file in found:
            found += [header for header in project_includes(file, folders) if header not in found]
        return found

    @functools.cached_property
    def stamp(self):
        """The file in the cache whose presence records a pass. Its name does not depend on where the checkout is."""
        parts = [tool_identity(), *self.flags, *(f"{file} {content_hash(file)}" for file in self.inputs)]
        return CACHE / hashlib.sha256("\n".join(parts).replace(str(ROOT), "").encode()).hexdigest()


@functools.cache
def content_hash(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()


@functools.cache
def includes(path):
    return INCLUDE.findall(path.read_text(encoding="utf-8", errors="replace"))


@functools.cache
def project_includes(path, folders):
    candidates = (folder / name for _, name in includes(path) for folder in (path.parent, *folders))
    return list(dict.fromkeys(candidate.resolve() for candidate in candidates if candidate.is_file()))


@functools.cache
def tool_identity():
    version = subprocess.run([TIDY, "--version"], capture_output=True, text=True, check=True).stdout
    return re.search(r"version \S+", version)[0] + content_hash(CONFIG) + content_hash(Path(__file__))


def tidy_flags(command):
    """A compile command's flags, less its files, its precompiled header and what does not change the findings."""
    flags = []
    words = iter(shlex.split(command)[1:])
    for word in words:
        if word in ("-o", "-c", "-include"):
            next(words)
        elif word not in ("-Werror", "-Winvalid-pch", "-fpch-preprocess"):
            flags.append(word)
    return (*flags, "-Wno-unknown-warning-option")


def target_of(command):
    return re.search(r"CMakeFiles/([^/]+)\.dir/", command)[1]


def sources_for(files):
    """The sources among `files`, and one that includes each header which those do not."""
    entries = json.loads((BUILD / "compile_commands.json").read_text())
    built = {Path(entry["file"]).resolve(): entry["command"] for entry in entries if "cmake_pch" not in entry["file"]}
    # Nothing is built here, so a source that the build would generate is missing.
    every = [Source(path, tidy_flags(command), target_of(command)) for path, command in built.items() if path.exists()]
    chosen = [source for source in every if source.path in files]
    for file in files:
        if any(file in source.inputs for source in chosen):
            continue
        if users := [source for source in every if file in source.inputs]:
            chosen.append(min(users, key=lambda source: len(source.inputs)))
        elif file.parent != ROOT / "cmake":
            print(f"clang-tidy: skipping {os.path.relpath(file)}, which is not part of this build")
    return chosen


def groups_of(sources):
    """The largest come first, so that the workers finish together."""
    groups = {}
    for source in sorted(sources, key=lambda source: str(source.path)):
        apart = STAYS_APART.search(source.path.read_text(encoding="utf-8", errors="replace"))
        groups.setdefault(source if apart else (source.target, source.path.parent, source.flags), []).append(source)
    return sorted(groups.values(), key=lambda group: -sum(source.path.stat().st_size for source in group))


def check(group):
    """clang-tidy's findings, or None for a pass."""
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as together:
        together.writelines(f'#include "{source.path}" // NOLINT(bugprone-suspicious-include)\n' for source in group)
        together.flush()
        first = group[0]
        file = first.path if len(group) == 1 else together.name
        # The members of a group count as headers. Libraries are system headers, which are never reported.
        options = ["--quiet", f"--config-file={CONFIG}", "--header-filter=.*"]
        command = [TIDY, *options, file, "--", *first.flags]
        result = subprocess.run(command, cwd=BUILD, capture_output=True, text=True, errors="replace", check=False)
    return None if result.returncode == 0 else result.stdout or result.stderr or f"{TIDY} crashed on {first.path}"


def at_fault(group, findings):
    """The sources that reach a file which the findings name. After a crash or a compiler error, that is all of them."""
    named = {Path(BUILD, name).resolve() for name in re.findall(r"^(.+?):\d+:\d+: error: ", findings, re.MULTILINE)}
    reached = {file for source in group for file in source.inputs}
    if not named or not named <= reached or "[clang-diagnostic-error]" in findings:
        return group
    return [source for source in group if not named.isdisjoint(source.inputs)]


def check_and_record(group):
    """Returns how many of the sources have findings."""
    findings = check(group)
    failed = [] if findings is None else at_fault(group, findings)
    for source in set(group) - set(failed):
        source.stamp.touch()
    if findings is not None:
        if len(group) > 1 and re.search(r"\[clang-diagnostic-(error|shadow)\b", findings):
            findings += JOINING_RULE.format(os.path.relpath(group[0].path.parent, ROOT))
        print(findings, flush=True)
    return len(failed)


def check_all(sources):
    with ThreadPoolExecutor(int(os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or os.cpu_count())) as pool:
        return sum(pool.map(check_and_record, groups_of(sources)))


def refresh_cache(passed):
    for source in passed:
        source.stamp.touch()
    for stamp in CACHE.iterdir():
        if stamp.stat().st_mtime < time.time() - CACHE_SECONDS:
            stamp.unlink(missing_ok=True)


def main(names):
    CACHE.mkdir(parents=True, exist_ok=True)
    sources = sources_for(files_to_lint(names))
    stale = [source for source in sources if not source.stamp.exists()]
    refresh_cache(set(sources) - set(stale))
    failures = check_all(stale)
    print(f"clang-tidy: {failures} of {len(sources)} sources have findings ({len(sources) - len(stale)} cached)")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
