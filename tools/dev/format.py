"""usage: format.py [--check] [FILE...]. Formats the sources in place, or only reports those that need it."""

import subprocess
import sys

from sources import files_to_lint


def main(arguments):
    check = "--check" in arguments
    files = files_to_lint([argument for argument in arguments if argument != "--check"])
    mode = ["--dry-run", "--Werror"] if check else ["-i"]
    failed = bool(files) and subprocess.run(["clang-format-19", *mode, *files], check=False).returncode != 0
    if check:
        print("clang-format: " + ("run ./dev format" if failed else f"{len(files)} files are clean"))
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
