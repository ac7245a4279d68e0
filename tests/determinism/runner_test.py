"""usage: runner_test.py PROGRAM. Spoils copies of the recordings, to prove that each check can fail."""

import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROGRAM = sys.argv.pop()
RECORDED = Path(__file__).resolve().parent / "recorded"


class Runner(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        shutil.copytree(RECORDED, self.folder, dirs_exist_ok=True)

    def run_program(self, *arguments, code):
        result = subprocess.run([PROGRAM, "--recordings", self.folder, *arguments], text=True, check=False,
                                stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.assertEqual(result.returncode, code, result.stdout)
        return result.stdout

    def edit_hashes(self, edit):
        file = self.folder / "match.hashes"
        file.write_text("".join(edit(file.read_text().splitlines(keepends=True))))

    def test_a_wrong_hash_names_the_configuration_scene_and_first_tick(self):
        self.edit_hashes(lambda lines: lines[:41] + [f"tick {n} hash {0:016}\n" for n in range(41, len(lines))])
        output = self.run_program("check", "match", "--threads", "2", code=1)
        self.assertRegex(output, r"^\S+ on 2 threads, scene match: FAILED: first differs at tick 41, in an unbroken")

    def test_a_short_or_damaged_recording_fails(self):
        self.edit_hashes(lambda lines: lines[:-1])
        self.assertIn("another length", self.run_program("check", "match", code=1))
        self.edit_hashes(lambda lines: lines[:2] + ["tick 2 hash"])
        self.assertIn("match.hashes:3: expected", self.run_program("check", "match", code=1))

    def test_a_save_that_loads_to_another_hash_fails(self):
        file = self.folder / "match.json"
        file.write_text(file.read_text().replace('"Ash"', '"Elm"'))
        self.assertIn("tick 120, after loading match.json", self.run_program("check", "match", code=1))

    def test_recording_afresh_gives_the_committed_hashes(self):
        for file in self.folder.glob("match.*"):
            file.unlink()
        self.assertIn("match.hashes", self.run_program("check", "match", code=1))
        self.run_program("record", "match", code=0)
        self.assertEqual((self.folder / "match.hashes").read_text(), (RECORDED / "match.hashes").read_text())

    def test_save_writes_the_world_of_that_tick(self):
        self.run_program("save", "match", "120", self.folder / "match.save", code=0)
        self.run_program("check", "match", code=0)
        self.run_program("save", "match", "119", self.folder / "match.save", code=0)
        self.assertIn("holds tick 119", self.run_program("check", "match", code=1))

    def test_a_mistyped_request_is_refused(self):
        self.assertIn("match motion", self.run_program("check", "matches", code=2))
        self.assertIn("'two' is not", self.run_program("check", "--threads", "two", code=2))
        self.assertIn("usage", self.run_program(code=2))


if __name__ == "__main__":
    unittest.main()
