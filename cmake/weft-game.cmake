# weft_game, for Weft's own games and for projects that use it. docs/packaging.md describes it.

cmake_policy(PUSH)
cmake_policy(VERSION 3.25)

include(${CMAKE_CURRENT_LIST_DIR}/weft-reload.cmake)

# weft_game(GAME [ASSETS folder] [NOTICES file...]) makes the executable GAME a whole game:
# - The ASSETS folder appears beside the program as assets/GAME. It is a link, so an edit to an asset needs no build.
# - The target GAME_watch makes watch/GAME/GAME in the build folder, which swaps in new code on each save.
# - The target GAME_pack makes pack/GAME/ there, which is all that a player needs. The NOTICES files join the
#   third-party notices in it.
function(weft_game game)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "ASSETS" "NOTICES")
    if(DEFINED ARG_UNPARSED_ARGUMENTS OR DEFINED ARG_KEYWORDS_MISSING_VALUES)
        list(JOIN ARGV " " given)
        message(FATAL_ERROR "weft_game takes GAME [ASSETS folder] [NOTICES file...], not: ${given}")
    endif()
    set(type "")
    if(TARGET ${game})
        get_target_property(type ${game} TYPE)
    endif()
    if(NOT type STREQUAL "EXECUTABLE")
        message(FATAL_ERROR "weft_game: '${game}' is not an executable. Call add_executable(${game} ...) first.")
    endif()
    set(assets "")
    if(DEFINED ARG_ASSETS)
        cmake_path(ABSOLUTE_PATH ARG_ASSETS NORMALIZE OUTPUT_VARIABLE assets)
        if(NOT IS_DIRECTORY "${assets}")
            message(FATAL_ERROR "weft_game: the ASSETS of '${game}' are not a folder: ${assets}")
        endif()
    endif()
    set(notices)
    foreach(notice IN LISTS ARG_NOTICES)
        cmake_path(ABSOLUTE_PATH notice NORMALIZE)
        if(NOT EXISTS "${notice}" OR IS_DIRECTORY "${notice}")
            message(FATAL_ERROR "weft_game: one of the NOTICES of '${game}' is not a file: ${notice}")
        endif()
        list(APPEND notices "${notice}")
    endforeach()

    weft_link_assets(${game} ${game} "${assets}")
    if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
        return()
    endif()
    weft_add_pack_target(${game} "${assets}" "${notices}")
    if(TARGET weft::app)
        # At the end of the folder, when the game has all its sources and options.
        cmake_language(EVAL CODE "
            cmake_language(DEFER CALL weft_add_watch_targets [[${game}]])
            cmake_language(DEFER CALL weft_link_assets [[${game}_watch]] [[${game}]] [[${assets}]])")
    endif()
endfunction()

# Once TARGET is built, the folder `assets`, if one is named, is where GAME looks for it.
function(weft_link_assets target game assets)
    if(NOT assets STREQUAL "")
        add_custom_command(TARGET ${target} POST_BUILD VERBATIM COMMAND ${CMAKE_COMMAND}
            "-DASSETS=${assets}" "-DLINK=$<TARGET_FILE_DIR:${game}>/assets/$<TARGET_FILE_BASE_NAME:${game}>"
            -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/weft-link-assets.cmake)
    endif()
endfunction()

function(weft_add_pack_target game assets notices)
    # The old kind of search path holds for the libraries' own libraries too, so those need no patching.
    set_property(TARGET ${game} APPEND PROPERTY BUILD_RPATH "$ORIGIN/lib")
    target_link_options(${game} PRIVATE LINKER:--disable-new-dtags)

    get_property(compiled_in GLOBAL PROPERTY WEFT_COMPILED_IN_NOTICES)
    add_custom_target(${game}_pack VERBATIM USES_TERMINAL COMMAND ${CMAKE_COMMAND}
        "-DPROGRAM=$<TARGET_FILE:${game}>" "-DFOLDER=${CMAKE_BINARY_DIR}/pack/${game}" "-DASSETS=${assets}"
        "-DNOTICES=${notices}" "-DCOMPILED_IN=${compiled_in}" "-DBUILD=${CMAKE_BINARY_DIR}" "-DCONFIG=$<CONFIG>"
        "-DSTRIP=${CMAKE_STRIP}" "-DCMAKE_OBJDUMP=${CMAKE_OBJDUMP}"
        -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/weft-pack.cmake)
    add_dependencies(${game}_pack ${game})
endfunction()

cmake_policy(POP)
