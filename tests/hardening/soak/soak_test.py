"""The soak test must be able to fail, so here it is given programs that are at fault."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

STAND_IN = """#!{python}
import json, sys, time
flags = dict(word.split("=") for word in sys.argv[1:] if "=" in word)
ticks = int(flags["--ticks"])
past = ticks * 50
held = b"x" * (past + ticks * {leak})
time.sleep(0.3)
print(f"the past: {{past}} of {budget} bytes in the journal, and 0 of 0 in the history")
progress = {{"ticks": min(ticks, {plays_until}), "falls": min(ticks, {acts_until})}}
with open(flags["--save"], "w") as save:
    json.dump({{"resources": {{"platformer::Progress": progress}}}}, save)
sys.exit({exit_code})
"""
SOUND = {"leak": 0, "budget": 1 << 28, "plays_until": 200_000, "acts_until": 200_000, "exit_code": 0}


def soak(**fault):
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "platformer")
        program.write_text(STAND_IN.format(python=sys.executable, **SOUND | fault))
        program.chmod(0o755)
        command = [sys.executable, Path(__file__).with_name("soak.py"), "--programs", folder, "platformer"]
        return subprocess.run(command, capture_output=True, text=True, check=False)


class Soak(unittest.TestCase):
    def test_a_game_whose_journal_alone_grows_passes(self):
        outcome = soak()
        self.assertEqual(outcome.returncode, 0, outcome.stdout + outcome.stderr)

    def test_each_fault_is_named(self):
        for fault, words in [({"leak": 16}, "its memory grew by"), ({"budget": 1 << 20}, "its budgets are"),
                             ({"plays_until": 100_000}, "in play for only 80000"),
                             ({"acts_until": 9}, "the monkey did nothing"), ({"exit_code": 1}, "ended with 1")]:
            with self.subTest(fault):
                outcome = soak(**fault)
                self.assertEqual(outcome.returncode, 1)
                self.assertIn(words, outcome.stdout)


if __name__ == "__main__":
    unittest.main()
