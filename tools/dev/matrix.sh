# shellcheck shell=bash
# A part of ./dev: `test matrix`.

matrix_presets=(gcc-O0 gcc-native clang-O0 clang-native arm64)

# matrix_cell PRESET TEST: prints "ok" or "FAILED", and the output of a test that fails to stderr.
matrix_cell() {
    local output
    if output=$(ctest --test-dir "$root/build/$1" --output-on-failure --no-tests=error -R "\.$2\$" 2>&1); then
        echo ok
    else
        echo "$output" >&2
        echo FAILED
    fi
}

test_matrix() {
    local presets=("$@") preset check start built cells table row='%-14s%-10s%-11s%-11s%-9s%-8s%s\n'
    (($# > 0)) || presets=("${matrix_presets[@]}")
    for preset in "${presets[@]}"; do
        [[ " ${matrix_presets[*]} " == *" $preset "* ]] || fail 2 "no preset '$preset' among: ${matrix_presets[*]}"
    done
    need_packages "${matrix_packages[@]}"
    [[ " ${presets[*]} " != *" arm64 "* ]] || need_packages "${arm64_packages[@]}"

    printf -v table "$row" preset '1 thread' '2 threads' '8 threads' unfused build run
    for preset in "${presets[@]}"; do
        say "checking $preset"
        start=$SECONDS
        configure "$preset"
        compile "$preset" all
        built=$SECONDS
        cells=()
        for check in threads_{1,2,8} unfused; do cells+=("$(matrix_cell "$preset" "$check")"); done
        printf -v table "%s$row" "$table" "$preset" "${cells[@]}" "$((built - start)) s" "$((SECONDS - built)) s"
    done
    if [[ " ${presets[*]} " == *" arm64 "* ]]; then
        table+="control, in which arm64 with fused multiply-adds must differ: $(matrix_cell arm64 control)"$'\n'
    fi
    printf %s "$table"
    [[ $table != *FAILED* ]]
}
