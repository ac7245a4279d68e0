"""usage: package.py BUILD OUTPUT. Makes a .deb and a tarball, in the folder OUTPUT, of what BUILD installs."""

import email.utils
import gzip
import hashlib
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

MAINTAINER = "Weft <weft@weft.invalid>"
DESCRIPTION = """C++20 game engine in which the game is a value
 Games are plain structs and functions on an entity component system, and get
 saves, rewind, replays, online play and headless tests.
 .
 This package holds the static libraries, the headers, the CMake package, the
 manual and the weft tool, which starts a new game and inspects its files."""
COMPILER = ["g++ (>= 4:12) | clang-19", "cmake (>= 3.25)"]
# These are loaded by name as a game runs, so no link shows them.
GRAPHICS = ["libegl1", "libgl1"]
RECOMMENDS = ["make | ninja-build", "libgl1-mesa-dri"]
# The compiler brings these.
C_LIBRARY = {"dl", "m", "pthread"}


def run(*command, **options):
    result = subprocess.run(command, text=True, capture_output=True, check=False, **options)
    if result.returncode != 0:
        sys.exit(f"package: {' '.join(map(str, command))} failed:\n{result.stdout}{result.stderr}")
    return result.stdout.strip()


def package_file(prefix, name):
    return next(prefix.glob(f"lib*/**/cmake/weft/{name}")).read_text()


def linking_dependencies(prefix):
    """The development packages of the libraries that the installed targets name, no older than those here."""
    items = set(re.findall(r"\$<LINK_ONLY:([^>]+)>", package_file(prefix, "weft-targets.cmake")))
    if outside := sorted(item for item in items if "/" in item):
        sys.exit(f"package: Weft was built with libraries that are not the system's: {', '.join(outside)}")
    names = {item[2:] for item in items if item.startswith("-l")} - C_LIBRARY
    files = [os.path.normpath(run("g++", f"-print-file-name=lib{name}.so")) for name in names]
    owners = {line.partition(": ")[0] for line in run("dpkg-query", "--search", *files).splitlines()}
    versions = run("dpkg-query", "--show", "--showformat=${Package} ${Version}\n", *owners)
    # Debian's revision is left off: another has the same interface.
    return [f"{name} (>= {re.sub(r'-[^-]*$', '', version)})" for name, version in map(str.split, versions.splitlines())]


def tool_dependencies(prefix):
    with tempfile.TemporaryDirectory() as folder:
        # dpkg-shlibdeps will run only in what looks like a source package.
        write(Path(folder, "debian/control"), b"")
        return run("dpkg-shlibdeps", "-O", prefix / "bin/weft", cwd=folder).partition("=")[2].split(", ")


def write(path, contents):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(contents)


def make_tarball(prefix, version, depends, output):
    name = f"weft-{version}-linux-{platform.machine()}"
    path = output / f"{name}.tar.gz"
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    lines = [f"Built on {system}, where it needs these packages:", "", *depends]
    listing = prefix / "share/doc/weft/dependencies.txt"
    write(listing, "".join(f"{line}\n" for line in lines).encode())
    run("tar", "--create", "--gzip", "--file", path, "--sort=name", "--owner=0", "--group=0", "--numeric-owner",
        f"--transform=s|^{prefix.name}|{name}|", "--directory", prefix.parent, prefix.name)
    listing.unlink()
    return path


def make_deb(root, version, depends, output):
    date = email.utils.formatdate(float(os.environ["SOURCE_DATE_EPOCH"]) if "SOURCE_DATE_EPOCH" in os.environ else None)
    changes = f"weft ({version}) unstable; urgency=medium\n\n  * Weft {version}.\n\n -- {MAINTAINER}  {date}\n"
    write(root / "usr/share/doc/weft/changelog.gz", gzip.compress(changes.encode(), mtime=0))

    files = sorted(path for path in root.rglob("*") if path.is_file())
    architecture = run("dpkg", "--print-architecture")
    fields = {
        "Package": "weft",
        "Version": version,
        "Architecture": architecture,
        "Maintainer": MAINTAINER,
        "Installed-Size": sum(path.stat().st_size // 1024 + 1 for path in files),
        "Depends": ", ".join(depends),
        "Recommends": ", ".join(RECOMMENDS),
        "Section": "devel",
        "Priority": "optional",
        "Description": DESCRIPTION,
    }
    sums = (f"{hashlib.md5(path.read_bytes()).hexdigest()}  {path.relative_to(root)}\n" for path in files)
    write(root / "DEBIAN/md5sums", "".join(sums).encode())
    write(root / "DEBIAN/control", "".join(f"{name}: {value}\n" for name, value in fields.items()).encode())
    path = output / f"weft_{version}_{architecture}.deb"
    run("dpkg-deb", "--root-owner-group", "-Zgzip", "-z6", "--build", root, path)
    return path


def main(build, output):
    if not shutil.which("dpkg-shlibdeps"):
        sys.exit("package: this needs Debian's dpkg-dev. Elsewhere, use cmake --install.")
    os.umask(0o022)
    output.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder, "root")
        prefix = root / "usr"
        run("cmake", "--install", build, "--strip", "--prefix", prefix)
        version = run(prefix / "bin/weft", "--version").split()[1]
        depends = sorted({*COMPILER, *GRAPHICS, *linking_dependencies(prefix), *tool_dependencies(prefix)})
        notices = "Weft states no licence of its own.\n\nIts libraries hold code from these headers:\n"
        write(prefix / "share/doc/weft/copyright", (notices + package_file(prefix, "compiled-in-notices.txt")).encode())
        print(make_tarball(prefix, version, depends, output))
        print(make_deb(root, version, depends, output))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve())
