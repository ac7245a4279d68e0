import json
import shutil
import sys
import unittest

from scratch import ScratchProject


@unittest.skipUnless(shutil.which("clang-tidy-22"), "clang-tidy-22 is not installed")
class Tidy(ScratchProject):
    def setUp(self):
        super().setUp()
        self.write("include/shared.hpp", "#pragma once\nint shared();\n")
        for folder in ("src", "tests"):
            self.write(f"{folder}/a.cpp", "#include <shared.hpp>\nint a() { return shared(); }\n")
            self.write(f"{folder}/b.cpp", "int b() { return 1; }\n")

    @staticmethod
    def target_of(file):
        return file.stem if file.parent.name == "examples" else file.parent.name

    def tidy(self, flags=""):
        flags += f" -I{self.root}/include"
        commands = [{"file": str(file), "command": f"c++ {flags} -o CMakeFiles/{self.target_of(file)}.dir/o -c {file}"}
                    for file in [*sorted(self.root.glob("*/*.cpp")), self.root / "build/generated.cpp"]]
        self.write("build/unjoined/compile_commands.json", json.dumps(commands))
        return self.run_command(sys.executable, "tools/dev/tidy.py", XDG_CACHE_HOME=str(self.folder / "cache"),
                                CMAKE_BUILD_PARALLEL_LEVEL="1")

    def expect(self, code, text, flags=""):
        actual, output = self.tidy(flags)
        self.assertIn(text, output)
        self.assertEqual(actual, code)

    def test_a_pass_is_remembered_in_another_checkout(self):
        self.expect(0, "(0 cached)")
        self.root = self.root.rename(self.folder / "clone")
        self.expect(0, "(4 cached)")

    def test_a_finding_in_any_file_of_a_group_fails_every_time(self):
        for folder in ("src", "tests"):
            self.write(f"{folder}/b.cpp", "int BadName() { return 1; }\n")
        self.expect(1, "2 of 4 sources have findings (0 cached)")
        self.expect(1, "2 of 4 sources have findings (2 cached)")

    def test_a_change_of_header_flags_or_rules_is_checked_again(self):
        self.expect(0, "(0 cached)")
        self.expect(1, "no previous prototype", flags="-Wmissing-prototypes")
        self.write("include/shared.hpp", "#pragma once\nint shared();\nstruct bad_name {};\n")
        self.expect(1, "shared.hpp:3")
        self.write(".clang-tidy", "Checks: -*,modernize-use-trailing-return-type\nWarningsAsErrors: '*'\n")
        self.expect(1, "4 of 4 sources")

    def test_a_file_that_the_build_does_not_compile_is_skipped(self):
        self.write("tests/project/main.cpp", "int BadName() { return 1; }\n")
        self.expect(0, "skipping tests/project/main.cpp")

    def write_twins(self, folder, opening=""):
        for name in "ab":
            self.write(f"{folder}/{name}.cpp",
                       f"{opening}static int helper() {{ return 1; }}\nint {name}() {{ return helper(); }}\n")

    def test_a_private_name_used_twice_in_a_folder_is_explained(self):
        self.write_twins("src")
        self.expect(1, "redefinition of 'helper'")
        self.expect(1, "the sources in src do not compile as one file")

    def test_other_targets_and_sources_that_stay_apart_may_share_a_name(self):
        self.write_twins("examples")
        self.write_twins("src", "#define FOR_THE_HEADER\n#include <shared.hpp>\n")
        self.write_twins("tests", "// Not joined: they are twins.\n")
        self.expect(0, "0 of 6 sources")


if __name__ == "__main__":
    unittest.main()
