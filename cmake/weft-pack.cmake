# The script behind GAME_pack, which weft-game.cmake gives its variables. It puts PROGRAM into FOLDER with its assets,
# its shared libraries and their notices.

cmake_minimum_required(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/weft-notices.cmake)

# These must be the player's own. Every Linux desktop has them.
set(players_own
    # The C and C++ runtimes.
    "ld-linux.*" libc libm libmvec libdl libpthread librt libresolv libutil "libstdc[+][+]" libgcc_s
    # The graphics drivers, and what they load too: a driver that is handed an older copy may not start.
    libGL libGLX libEGL "libGLESv." libOpenGL libGLdispatch libdrm libgbm libX11 libX11-xcb libXext libXfixes "libxcb.*"
    "libwayland-.*" libxkbcommon libexpat libz libzstd "libglib-2[.]0"
    # These read the machine's own settings and plug-ins, or speak to its services.
    libasound libpulse libdbus-1 libudev libsystemd)
list(TRANSFORM players_own REPLACE ".+" "^\\0[.]so")

file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${PROGRAM}" PRE_EXCLUDE_REGEXES ${players_own}
    RESOLVED_DEPENDENCIES_VAR libraries)

cmake_path(GET PROGRAM FILENAME name)
file(REMOVE_RECURSE "${FOLDER}")
file(MAKE_DIRECTORY "${FOLDER}/lib")
file(COPY_FILE "${PROGRAM}" "${FOLDER}/${name}")
file(RPATH_SET FILE "${FOLDER}/${name}" NEW_RPATH "$ORIGIN/lib")
if(STRIP)
    execute_process(COMMAND ${STRIP} "${FOLDER}/${name}" COMMAND_ERROR_IS_FATAL ANY)
endif()

if(ASSETS)
    # Links are followed, since what they name is not on the player's machine.
    execute_process(COMMAND cp -RLT "${ASSETS}" "${FOLDER}/assets" COMMAND_ERROR_IS_FATAL ANY)
endif()

set(third_party)
foreach(library IN LISTS libraries)
    cmake_path(GET library FILENAME library_name)
    file(COPY_FILE "${library}" "${FOLDER}/lib/${library_name}")
    cmake_path(IS_PREFIX BUILD "${library}" NORMALIZE built_here)
    if(built_here)
        # Its own search path names the build folder, and would hide the program's.
        file(RPATH_REMOVE FILE "${FOLDER}/lib/${library_name}")
    else()
        list(APPEND third_party "${library}")
    endif()
endforeach()

weft_notices_of(bundled unknown ${third_party})
file(READ "${COMPILED_IN}" compiled_in)
set(text "Third-party notices for ${name}\n
The program holds code from the headers that are named below. The libraries in lib/ are unchanged copies, and each can
be replaced by another build of it.\n${compiled_in}${bundled}")
foreach(file IN LISTS NOTICES)
    file(READ "${file}" notice)
    cmake_path(GET file FILENAME title)
    weft_append_notice(text "${title}" "${notice}")
endforeach()
weft_append_common_licences(text)
file(WRITE "${FOLDER}/THIRD-PARTY-NOTICES.txt" "${text}")

string(REGEX MATCHALL "[^\n]+: no notice was found" unknown_headers "${compiled_in}")
list(TRANSFORM unknown_headers REPLACE ": no notice was found" "")
list(APPEND unknown ${unknown_headers})
if(unknown)
    list(JOIN unknown "\n  " unknown)
    message(WARNING "No Debian package has a notice for these, so give theirs to weft_game as NOTICES:\n  ${unknown}")
endif()
if(NOT CONFIG MATCHES "^(Release|RelWithDebInfo|MinSizeRel)$")
    message(WARNING "This build of ${name} is not optimised. Configure with -DCMAKE_BUILD_TYPE=Release to ship it.")
endif()
list(LENGTH libraries count)
message(STATUS "Packed ${name} and ${count} libraries into ${FOLDER}")
