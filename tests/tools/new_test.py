"""usage: new_test.py WEFT. What `weft new` writes and refuses. tests/package builds and plays the game."""

import resource
import shutil
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

TOOL = Path(sys.argv.pop(1)).resolve()
TEMPLATE = Path(__file__).resolve().parents[2] / "tools/weft/template"


def files_under(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class New(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp()).resolve()
        self.addCleanup(shutil.rmtree, self.folder)

    def new(self, name, code=0, tool=TOOL, within=".", **options):
        result = subprocess.run([tool, "new", name], cwd=self.folder / within, capture_output=True, check=False,
                                text=True, errors="replace", **options)
        self.assertEqual(result.returncode, code, f"{name}: {result.stderr}")
        return result.stdout + result.stderr

    def expect_game(self, folder, name):
        wanted = {path: text.replace(b"my_game", name.encode()) for path, text in files_under(TEMPLATE).items()}
        self.assertIn(".gitignore", wanted)
        self.assertEqual(files_under(self.folder / folder), wanted)

    def test_writes_the_template_under_the_name(self):
        for name in ("pong", "Space-Race_2", "2048", "class", "my_game_my_game"):
            self.assertIn(f"    build/{name}\n", self.new(name))
            self.expect_game(name, name)

    def test_a_path_makes_its_folders_and_ends_in_the_name(self):
        self.assertIn("    cd 'Zoë'\\''s games/new/pong/'\n", self.new("Zoë's games/new/pong/"))
        self.expect_game("Zoë's games/new/pong", "pong")

    def test_an_empty_folder_is_filled(self):
        for name in ("pong", "snake"):
            (self.folder / name).mkdir()
        self.new("pong")
        self.new(".", within="snake")
        self.expect_game("pong", "pong")
        self.expect_game("snake", "snake")

    def test_a_name_that_would_not_build_is_explained_and_nothing_is_made(self):
        causes = {"ASCII letters": ["", "my game", "jeu_vidéo", "a;b", "${x}", "a.out", "-x", "new/a b", 'a"b'],
                  "CMake has a target": ["test", "all", "install", "games/clean"], "Weft's own": ["weft", "weft_ecs"],
                  "beside a file or folder": ["assets", "lib", "Makefile"], "keyword of CMake": ["TARGET"],
                  "over 64 characters": ["a" * 65]}
        for cause, names in causes.items():
            for name in names:
                self.assertIn(cause, self.new(name, code=2))
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_nothing_is_overwritten(self):
        (self.folder / "pong").mkdir()
        (self.folder / "pong/README.md").write_text("mine")
        (self.folder / "file").write_text("mine")
        (self.folder / "link").symlink_to("nowhere")
        self.assertIn("pong: the folder is not empty", self.new("pong", code=2))
        self.assertIn("the folder is not empty", self.new("absent/../pong", code=2))
        self.assertIn("file: it exists and is not a folder", self.new("file", code=2))
        self.assertIn("link: it exists and is not a folder", self.new("link", code=2))
        self.assertIn("file: cannot make the folder", self.new("file/pong", code=2))
        self.assertEqual(files_under(self.folder), {"pong/README.md": b"mine", "file": b"mine"})

    def test_a_write_that_fails_leaves_nothing_behind(self):
        def allow_only_small_files():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

        self.assertIn("too large", self.new("games/pong", code=2, preexec_fn=allow_only_small_files))
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_says_how_cmake_finds_this_weft(self):
        self.assertIn(f"cmake --install {TOOL.parents[1]} --prefix", self.new("first"))
        prefix = self.folder / "my prefix"
        for name in ("bin", "include/weft"):
            (prefix / name).mkdir(parents=True)
        installed = shutil.copy(TOOL, prefix / "bin")
        self.assertIn(f"    cmake -B build -DCMAKE_PREFIX_PATH='{prefix}'\n", self.new("second", tool=installed))


if __name__ == "__main__":
    unittest.main()
