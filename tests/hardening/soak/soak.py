"""Has a monkey play each game for a long time, and fails if memory grows or the game is not being played.

The journal and the history keep the past by design, up to their budgets. A game's other memory is its peak resident
size less what --stats says that those two hold. That may grow only by SLACK between a short run and the long one.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

MIB = 1 << 20
SLACK = 2 * MIB
LEAST_SHARE_IN_PLAY = 0.5


@dataclass
class Run:
    ticks: int
    seconds: float
    resident: list[int]  # Bytes, at even times.
    peak: int
    past: int
    budgets: int
    system_runs: dict[str, int]
    resources: dict

    @property
    def other(self):
        return self.peak - self.past


@dataclass
class Game:
    # The ticks in which the player was in play, and not at a title or after a defeat.
    ticks_in_play: Callable[[Run], int]
    # Something that only play changes.
    progress: Callable[[Run], object]
    # The game's own flags, for each place in which it is played.
    starts: tuple[tuple[str, ...], ...] = ((),)


GAMES = {
    "shooter": Game(lambda run: run.system_runs["end_when_all_are_lost"],
                    lambda run: (run.system_runs["ready_crew"], run.resources["shooter::Crew"]["best_score"])),
    "platformer": Game(lambda run: run.resources["platformer::Progress"]["ticks"],
                       lambda run: run.resources["platformer::Progress"]["falls"]),
    "dungeon": Game(lambda run: run.resources["dungeon::Party"]["ticks"],
                    lambda run: (run.resources["dungeon::Party"]["slain"], run.resources["dungeon::Party"]["defeats"]),
                    # A monkey seldom finds the swarm. In the belfry it wins, and cannot leave the ending's menu.
                    starts=((), ("--room=nest",))),
    "voxels": Game(lambda run: run.system_runs["build"], lambda run: run.resources["weft::voxel::Land"]["chunks"]),
}


def memory_of(process):
    """Its resident size and the peak of that, or nothing once it is ending."""
    sizes = dict(re.findall(r"^Vm(RSS|HWM):\s+(\d+) kB", Path(f"/proc/{process.pid}/status").read_text(), re.M))
    return (int(sizes["RSS"]) << 10, int(sizes["HWM"]) << 10) if len(sizes) == 2 else None


def play(program, ticks, flags):
    with tempfile.TemporaryDirectory() as folder, open(Path(folder, "printed"), "w+") as printed:
        save = Path(folder, "end.json")
        command = [program, "--headless", *flags, f"--ticks={ticks}", "--stats", f"--save={save}"]
        began = time.monotonic()
        samples = []
        with subprocess.Popen(command, stdout=printed, stderr=subprocess.STDOUT) as process:
            while process.poll() is None:
                samples.append(memory_of(process))
                time.sleep(0.01)
        samples = [sample for sample in samples if sample]
        printed.seek(0)
        stats = printed.read()
        if process.returncode != 0 or re.search(r"^(warning|error)", stats, re.M):
            raise RuntimeError(f"{' '.join(map(str, command))} ended with {process.returncode}:\n{stats}")
        journal, journal_budget, history, history_budget = map(
            int, re.search(r"^the past: (\d+) of (\d+) .* (\d+) of (\d+)", stats, re.M).groups())
        runs = re.findall(r"^\w+ +(?:\S*::)?(\w+) +(\d+) +[\d.]+ ms", stats, re.M)
        return Run(ticks, time.monotonic() - began, [size for size, _ in samples], samples[-1][1], journal + history,
                   journal_budget + history_budget, {name: int(count) for name, count in runs},
                   json.loads(save.read_text())["resources"])


def faults(game, short, long):
    found = []
    if long.other - short.other > SLACK:
        found.append(f"its memory grew by {(long.other - short.other) / MIB:.1f} MiB, and {SLACK / MIB:.0f} is allowed")
    if long.past > long.budgets:
        found.append(f"it keeps {long.past} bytes of the past, and its budgets are {long.budgets}")
    played = game.ticks_in_play(long) - game.ticks_in_play(short)
    if played < LEAST_SHARE_IN_PLAY * (long.ticks - short.ticks):
        found.append(f"it was in play for only {played} ticks after tick {short.ticks}")
    if game.progress(long) == game.progress(short):
        found.append(f"the monkey did nothing after tick {short.ticks}")
    return found


def report(name, game, short, long):
    tenths = (long.resident[len(long.resident) * tenth // 10 - 1] / MIB for tenth in range(1, 11))
    print(f"{name}: {long.ticks} ticks in {long.seconds:.0f} s, {game.ticks_in_play(long)} of them in play")
    print("  resident MiB after each tenth of the time:", *(f"{size:.1f}" for size in tenths))
    for run in (short, long):
        print(f"  by tick {run.ticks}: a peak of {run.peak / MIB:.1f} MiB, of which the past is {run.past / MIB:.1f} "
              f"and the rest {run.other / MIB:.1f}")


def soak(name, start, options):
    label = " ".join((name, *start))
    try:
        short, long = (play(options.programs / name, ticks, [f"--monkey={options.monkey}", *start])
                       for ticks in (options.ticks // 10, options.ticks))
        report(label, GAMES[name], short, long)
        found = faults(GAMES[name], short, long)
    except RuntimeError as error:
        found = [str(error)]
    print("\n".join(f"  FAILED: {label}: {fault}" for fault in found) or "  ok", flush=True)
    return not found


def main():
    parser = argparse.ArgumentParser(prog="./dev test soak", description=__doc__)
    parser.add_argument("--programs", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("games", nargs="*", metavar="GAME", help=f"any of {', '.join(GAMES)}; all by default")
    parser.add_argument("--ticks", type=int, default=200_000, help="of the long run; the short one has a tenth")
    parser.add_argument("--monkey", type=int, default=1)
    options = parser.parse_args()
    if unknown := set(options.games) - set(GAMES):
        parser.error(f"there is no game {unknown.pop()!r}; the games are {', '.join(GAMES)}")
    if options.ticks < 10_000:
        parser.error("--ticks must be at least 10000")

    passed = [soak(name, start, options) for name in options.games or GAMES for start in GAMES[name].starts]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
