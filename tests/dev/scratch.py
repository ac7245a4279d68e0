"""A test that has a small project of its own, with a copy of the real tools."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class ScratchProject(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp()).resolve()
        self.addCleanup(shutil.rmtree, self.folder)
        self.root = self.folder / "project"
        shutil.copytree(ROOT / "tools/dev", self.root / "tools/dev")
        for name in ("dev", ".clang-tidy", ".clang-format-ignore"):
            shutil.copy(ROOT / name, self.root)

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def run_command(self, *command, **environment):
        """The exit code, and everything printed."""
        result = subprocess.run(command, cwd=self.root, env=os.environ | environment, text=True, check=False,
                                stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        return result.returncode, result.stdout
