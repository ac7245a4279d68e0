"""check.py FILE COMPILER FLAG...: passes if the errors in FILE are exactly those that its comments quote."""

import os
import re
import subprocess
import sys


def main(path, *compiler):
    with open(path, encoding="utf-8") as source:
        expected = re.findall(r"^// error: (.*)", source.read(), re.MULTILINE)
    run = subprocess.run([*compiler, "-std=c++20", "-fsyntax-only", "-xc++", path], capture_output=True, text=True,
                         env={**os.environ, "LC_ALL": "C"}, check=False)
    errors = [line.replace("\\'", "'") for line in run.stderr.splitlines() if re.match(r"\S+: (fatal )?error: ", line)]
    missing = []
    for words in expected:
        found = next((error for error in errors if words in error), None)
        if found is None:
            missing.append(words)
        else:
            errors.remove(found)
    for words in missing:
        print(f"no error says: {words}")
    for error in errors:
        print(f"not expected: {error}")
    print(f"{len(expected) - len(missing)} of {len(expected)} mistakes drew their error")
    return 1 if missing or errors or not expected else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
