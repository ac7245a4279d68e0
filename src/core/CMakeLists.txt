weft_module(core OWNS Threads::Threads)

# xxHash is compiled in from its header, so there is no library to link.
find_path(WEFT_XXHASH_INCLUDE_DIR xxhash.h DOC "The folder that holds xxhash.h")
if(NOT WEFT_XXHASH_INCLUDE_DIR)
    message(FATAL_ERROR "Weft needs xxhash.h. Install libxxhash-dev, or set WEFT_XXHASH_INCLUDE_DIR to its folder.")
endif()
target_include_directories(weft_core SYSTEM PRIVATE ${WEFT_XXHASH_INCLUDE_DIR})

# A fused multiply-add rounds once where two operations round twice, so it would change results by processor.
target_compile_options(weft_core PUBLIC -ffp-contract=off)

# GCC's vectoriser fuses in spite of that, wherever code looks like a product of complex numbers, as a rotation does.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
    # GCC 13 mends this one. Before it, the fused instructions are withheld, and AVX-512 has them too.
    set(old_gcc "$<AND:$<CXX_COMPILER_ID:GNU>,$<VERSION_LESS:$<CXX_COMPILER_VERSION>,13>>")
    target_compile_options(weft_core PUBLIC "$<${old_gcc}:-mno-fma;-mno-fma4;-mno-avx512f>")
    # Clang refuses the sanitizer builds' precompiled headers under another instruction set.
    if(NOT weft_module_headers)
        set_source_files_properties(scans_avx2.cpp PROPERTIES COMPILE_OPTIONS -mavx2)
    endif()
    # On Windows, GCC may spill 32-byte vectors to a stack that it aligns only to 16.
    if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        set_property(SOURCE scans_avx2.cpp APPEND PROPERTY COMPILE_OPTIONS -Wa,-muse-unaligned-vector-move)
    endif()
else()
    # No option withholds FCMLA alone, which ARMv8.3 and SVE have.
    target_compile_options(weft_core PUBLIC $<$<CXX_COMPILER_ID:GNU>:-fno-tree-vectorize>)
endif()
