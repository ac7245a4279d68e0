pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
weft_module(core OWNS PkgConfig::xxhash Threads::Threads)

# A fused multiply-add rounds once where two operations round twice, so it would change results by processor.
target_compile_options(weft_core PUBLIC -ffp-contract=off)
