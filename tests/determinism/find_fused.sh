#!/usr/bin/env bash
# usage: find_fused.sh OBJDUMP FILE...
# Fails, naming the functions, if these files hold a fused multiply-add of x86-64 or ARM64, reached by a scene or not.
set -euo pipefail

"$1" --disassemble --no-show-raw-insn "${@:2}" | awk '
    />:$/ { function_name = $0 }
    /\t(vfn?m(add|sub)[a-z0-9]*|fn?m(add|sub|ad|sb|la|ls)|fcmla)[ \t]/ { print "fused:", $2, function_name; found = 1 }
    END { exit found }' | c++filt
