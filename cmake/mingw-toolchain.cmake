# Cross-compiles for 64-bit Windows with Debian's mingw-w64, and runs tests under Wine.

set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
# GCC 12 has std::thread only in its posix flavour.
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
# Each instance of a template takes sections of its own, and a plain object file holds only 32,767.
set(CMAKE_CXX_FLAGS_INIT -Wa,-mbig-obj)
set(CMAKE_CROSSCOMPILING_EMULATOR ${CMAKE_CURRENT_LIST_DIR}/wine.sh ${CMAKE_BINARY_DIR}/wine)

set(CMAKE_FIND_ROOT_PATH /usr/x86_64-w64-mingw32)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)

# The host's xxhash.h suits any platform, but the headers beside it do not.
if(EXISTS /usr/include/xxhash.h)
    configure_file(/usr/include/xxhash.h ${CMAKE_BINARY_DIR}/xxhash/xxhash.h COPYONLY)
    set(WEFT_XXHASH_INCLUDE_DIR ${CMAKE_BINARY_DIR}/xxhash CACHE PATH "The folder that holds xxhash.h")
endif()
