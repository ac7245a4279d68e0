#!/usr/bin/env bash
# Runs what mingw-toolchain.cmake builds, under Debian's Wine, which keeps its files in the folder PREFIX.
#
#   wine.sh PREFIX PROGRAM [ARGUMENT...]
#   wine.sh PREFIX --start      keeps Wine running, so that each program need not boot it
#   wine.sh PREFIX --stop
set -euo pipefail

export WINEPREFIX=$1 WINEDEBUG=${WINEDEBUG:--all}
shift
# No download of Mono or Gecko, no entries in the desktop's menus, and no debugger that waits after a crash.
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe='
export WINELOADER=/usr/lib/wine/wine64 WINESERVER=/usr/lib/wine/wineserver64
unset DISPLAY WAYLAND_DISPLAY

for library in libstdc++-6.dll libwinpthread-1.dll; do
    WINEPATH+=${WINEPATH:+;}$(dirname "$(x86_64-w64-mingw32-g++-posix -print-file-name=$library)")
done
export WINEPATH

case $1 in
--start)
    mkdir -p "$WINEPREFIX"
    # Wine's services keep the streams that they start with, and would hold a caller's pipe open.
    {
        "$WINESERVER" --persistent=60 || true # It fails if it is running already.
        "$WINELOADER" wineboot
    } </dev/null &>"$WINEPREFIX/boot.log" || {
        cat "$WINEPREFIX/boot.log" >&2
        exit 1
    }
    ;;
--stop) "$WINESERVER" --kill ;;
*) exec "$WINELOADER" "$@" ;;
esac
