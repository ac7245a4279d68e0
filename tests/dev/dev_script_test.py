"""Runs ./dev with stand-ins for the programs that it calls, each of which prints how it was called."""

import os
import re
import unittest

from scratch import ScratchProject


class DevScript(ScratchProject):
    def setUp(self):
        super().setUp()
        for name in ("cmake", "ctest", "apt-get", "sudo", "micromamba"):
            self.stand_in(f"path/{name}", f'echo "ran {name} $*"')
        self.stand_in("path/dpkg", '[[ $1 == --print-architecture ]] && echo amd64 || echo "ran dpkg $*"')
        self.stand_in("path/id", "echo $USER_ID")
        self.stand_in("path/dpkg-query", 'for name; do [[ $MISSING == *"$name"* ]] || echo "$name installed"; done')
        self.stand_in("path/ninja", """printf 'bin/%s: LINK\\n' shooter bench_ecs bench_draw
            printf 'shooter_%s: phony\\n' watch pack""")
        self.stand_in("build/watch/watch/shooter/shooter", 'echo "watched shooter $*"')
        self.stand_in("build/release/bin/shooter", 'echo "ran shooter $*"')
        self.stand_in("build/release/bin/bench_draw", 'echo "ran bench_draw $*"; exit 1')
        self.stand_in("build/release/bin/bench_ecs", 'echo "ran bench_ecs $* with $CMAKE_PREFIX_PATH"')

    def stand_in(self, name, script):
        self.write(name, f"#!/bin/bash\n{script}\n").chmod(0o755)

    def dev(self, *arguments, code=0, **environment):
        defaults = {"PATH": f"{self.root}/path:{os.environ['PATH']}", "USER_ID": "0", "MISSING": "", "DISPLAY": "",
                    "WAYLAND_DISPLAY": ""}
        actual, output = self.run_command("./dev", *arguments, **(defaults | environment))
        self.assertEqual(actual, code, output)
        return output

    def test_installs_only_what_is_missing_and_needed(self):
        self.assertNotIn("apt-get", self.dev("play", MISSING="libgtest-dev"))
        output = self.dev("test", MISSING="libgtest-dev ccache")
        self.assertIn("missing packages: ccache libgtest-dev\n", output)
        self.assertRegex(output, r"ran apt-get install [-a-z ]*recommends ccache libgtest-dev\n")

    def test_uses_sudo_only_when_not_root(self):
        self.assertNotIn("sudo", self.dev("build", MISSING="ccache"))
        self.assertRegex(self.dev("build", MISSING="ccache", USER_ID="1000"), "ran sudo .*apt-get install")

    def test_play_builds_only_the_game_and_passes_flags_on(self):
        self.assertRegex(self.dev("play", "--seed", "3", DISPLAY=":1"), "--target shooter\nran shooter --seed 3\n")

    def test_watch_builds_the_watching_program_and_passes_flags_on(self):
        self.assertRegex(self.dev("watch", "--seed", "3"), "--target shooter_watch\nwatched shooter --seed 3\n")
        self.assertIn("the games are: shooter\n", self.dev("watch", "chess", code=2))

    def test_pack_builds_the_target_that_packs_the_game(self):
        self.assertIn("build/release --target shooter_pack\n", self.dev("pack", "shooter"))
        self.assertIn("the games are: shooter\n", self.dev("pack", "chess", code=2))
        self.assertIn("the name of a game", self.dev("pack", code=2))

    def test_package_builds_only_what_is_installed(self):
        self.stand_in("path/python3", 'echo "ran python3 $*"')
        self.assertRegex(self.dev("package"), "--target weft_installables\nran python3 .*package.py .*build/package\n")

    def test_with_no_display_the_game_plays_itself(self):
        output = self.dev("play", "shooter", "--ticks=5")
        self.assertIn(f"ran shooter --headless --monkey 61 --screenshot {self.root}/build/shooter.png --ticks=5", output)
        self.assertIn(f"is in {self.root}/build/shooter.png", output)

    def test_bench_runs_them_all_and_keeps_a_failure_and_outside_peers(self):
        output = self.dev("bench", "--check", code=1, CMAKE_PREFIX_PATH="/peers")
        self.assertIn(f"ran bench_ecs --check with /peers:{self.root}/build/peers/entt", output)

    def test_the_matrix_runs_every_cell_and_keeps_a_failure(self):
        self.assertEqual(len(re.findall(r"(?m)^\S+ +ok +ok +ok ", self.dev("test", "matrix"))), 5)
        self.stand_in("path/ctest", '[[ $* != *clang-O0*threads_2* ]] || { echo "differs at tick 9"; exit 8; }')
        self.assertRegex(self.dev("test", "matrix", code=1), r"(?s)differs at tick 9.*clang-O0 +ok +FAILED +ok .*arm64")

    def test_arm64_libraries_come_at_the_versions_of_the_native_ones_and_remove_nothing(self):
        self.stand_in("path/dpkg-query", """[[ $3 != *Version* ]] || exec echo 1.5
            for name; do [[ $name == libzstd-dev:arm64 ]] || echo "$name installed"; done""")
        self.assertNotIn("apt-get", self.dev("test", "matrix", "gcc-O0"))
        output = self.dev("test", "matrix", "arm64")
        self.assertRegex(output, r"(?s)--add-architecture arm64.*--no-remove [-a-z]* libzstd-dev:arm64=1.5\n")

    def test_wine_is_stopped_after_a_failure_which_is_kept(self):
        self.stand_in("cmake/wine.sh", 'echo "ran wine $2"')
        self.stand_in("path/ctest", 'echo "ran ctest $*"; exit 8')
        self.assertRegex(self.dev("test", "windows", "-L", "ecs", code=8),
                         r"ran wine --start\nran ctest .*--preset windows -L ecs\nran wine --stop\n")

    def test_the_bare_system_shares_ccache_only_when_asked(self):
        self.stand_in("tools/dev/bare.sh", 'echo "ran bare $*"')
        self.stand_in("path/git", "")
        self.stand_in("path/ccache", f"[[ $2 == cache_dir ]] && echo {self.root}/cache || echo 9G")
        self.assertNotIn("--ccache", self.dev("test", "bare"))
        self.assertIn(f"ran bare --ccache {self.root}/cache 9G", self.dev("test", "bare", "--share-ccache"))
        self.assertIn("not '--share'", self.dev("test", "bare", "--share", code=2))

    def test_an_unknown_name_lists_the_known_ones(self):
        self.assertIn("shooter", self.dev("play", "chess", code=2))
        self.assertIn("draw ecs", self.dev("bench", "chess", code=2))
        self.assertIn("gcc-native", self.dev("test", "matrix", "chess", code=2))
        self.assertIn("usage", self.dev("fly", code=2))


if __name__ == "__main__":
    unittest.main()
