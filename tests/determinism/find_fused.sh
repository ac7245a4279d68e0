#!/usr/bin/env bash
# usage: find_fused.sh COMPILER OBJDUMP PROGRAM ARCHIVE...
# Fails, naming the functions, if these files hold a fused multiply-add of x86-64 or ARM64, reached by a scene or not.
set -euo pipefail

# An unoptimised archive has a section for each inline function, and objdump takes minutes over so many.
whole=$(mktemp)
trap 'rm -f "$whole"' EXIT
"$1" -shared -o "$whole" -Wl,--whole-archive "${@:4}" -Wl,--no-whole-archive

"$2" --disassemble --no-show-raw-insn "$whole" "$3" | awk '
    />:$/ { function_name = $0 }
    /\t(vfn?m(add|sub)[a-z0-9]*|fn?m(add|sub|ad|sb|la|ls)|fcmla)[ \t]/ { print "fused:", $2, function_name; found = 1 }
    END { exit found }' | c++filt
