"""usage: tidy.py [FILE...]. Runs clang-tidy on the sources that have not yet passed as they now stand.

Most of clang-tidy's time goes on the standard library and GoogleTest, so sources with the same flags are checked
together as one file. Only a pass counts: a group that fails is checked file by file, which gives exact findings
and forgives two files for using the same private name.
"""

import functools
import hashlib
import json
import math
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path

from sources import INCLUDE, ROOT, files_to_lint

TIDY = "clang-tidy-22"
CONFIG = ROOT / ".clang-tidy"
BUILD = ROOT / "build/release"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "weft/tidy"
CACHE_SECONDS = 30 * 24 * 3600
LARGEST_GROUP = 8


@dataclass(frozen=True)
class Source:
    path: Path
    flags: tuple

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


def sources_for(files):
    """The sources among `files`, and one that includes each header which those do not."""
    entries = json.loads((BUILD / "compile_commands.json").read_text())
    built = {Path(entry["file"]).resolve(): tidy_flags(entry["command"]) for entry in entries}
    every = [Source(path, flags) for path, flags in built.items() if "cmake_pch" not in path.name]
    chosen = [source for source in every if source.path in files]
    for file in files:
        if any(file in source.inputs for source in chosen):
            continue
        if users := [source for source in every if file in source.inputs]:
            chosen.append(min(users, key=lambda source: len(source.inputs)))
        elif file.parent != ROOT / "cmake":
            print(f"clang-tidy: skipping {os.path.relpath(file)}, which is not part of this build")
    return chosen


def groups_of(sources, workers):
    size = min(LARGEST_GROUP, math.ceil(len(sources) / workers))
    alike = {}
    for source in sources:
        alike.setdefault((source.path.parent, source.flags), []).append(source)
    groups = []
    for members in alike.values():
        count = math.ceil(len(members) / size)
        groups += [members[start::count] for start in range(count)]
    return sorted(groups, key=len, reverse=True)


def joined(group):
    """One file that holds all of `group`. Each test gets a namespace, since tests reuse names freely."""
    include = '#include "{}" // NOLINT(bugprone-suspicious-include)\n'.format
    if not group[0].path.is_relative_to(ROOT / "tests"):
        return "".join(include(source.path) for source in group)
    # Headers go first, so that their guards keep them out of the namespaces.
    headers = dict.fromkeys(header for source in group for header in includes(source.path))
    text = "".join(f'#include "{name}" // NOLINT(readability-duplicate-include)\n' for _, name in headers)
    for index, source in enumerate(group):
        text += f"namespace file_{index} {{\n{include(source.path)}}}\n"
    return text


def check(group):
    """clang-tidy's findings, or None for a pass."""
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as together:
        together.write(joined(group))
        together.flush()
        first = group[0]
        file = first.path if len(group) == 1 else together.name
        # The members of a group count as headers. Libraries are system headers, which are never reported.
        options = ["--quiet", f"--config-file={CONFIG}", "--header-filter=.*"]
        command = [TIDY, *options, file, "--", *first.flags, f"-iquote{first.path.parent}"]
        result = subprocess.run(command, cwd=BUILD, capture_output=True, text=True, errors="replace", check=False)
    return None if result.returncode == 0 else result.stdout or result.stderr or f"{TIDY} crashed on {file}"


def check_all(sources):
    """Returns how many sources have findings."""
    workers = int(os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or os.cpu_count())
    failures = 0
    with ThreadPoolExecutor(workers) as pool:
        running = {pool.submit(check, group): group for group in groups_of(sources, workers)}
        while running:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                group, findings = running.pop(future), future.result()
                if findings is None:
                    for source in group:
                        source.stamp.touch()
                elif len(group) == 1:
                    print(findings, flush=True)
                    failures += 1
                else:
                    running |= {pool.submit(check, part): part for part in split(group, findings)}
    return failures


def split(group, findings):
    """The files that the findings name go alone, and the rest stay together."""
    named = [source for source in group if re.search(rf"{re.escape(str(source.path))}:\d+:\d+: error", findings)]
    rest = [source for source in group if source not in named]
    if not named:
        return [[source] for source in group]
    return [[source] for source in named] + ([rest] if rest else [])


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
