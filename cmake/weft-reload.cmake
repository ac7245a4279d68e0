# The targets of code reload, which weft_game adds. docs/reference/reload.md describes it.

# weft_engine is every module in one shared library, so that all builds of a game use one copy.
function(weft_add_shared_engine)
    if(TARGET weft_engine)
        return()
    endif()
    set(folder ${CMAKE_BINARY_DIR}/watch)
    file(CONFIGURE OUTPUT ${folder}/engine.cpp CONTENT "")
    file(CONFIGURE OUTPUT ${folder}/only_main.map CONTENT "{ global: main; local: *; };\n")
    add_library(weft_engine SHARED EXCLUDE_FROM_ALL ${folder}/engine.cpp)
    get_target_property(archives weft::weft INTERFACE_LINK_LIBRARIES)
    list(FILTER archives INCLUDE REGEX "^weft::")
    list(TRANSFORM archives REPLACE ".+" "$<TARGET_FILE:\\0>")
    target_link_libraries(weft_engine PRIVATE -Wl,--whole-archive ${archives} -Wl,--no-whole-archive weft::weft)
    target_include_directories(weft_engine INTERFACE $<TARGET_PROPERTY:weft::core,INTERFACE_INCLUDE_DIRECTORIES>)
    set_target_properties(weft_engine PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${folder} EXPORT_COMPILE_COMMANDS OFF)
endfunction()

# Makes a MODULE library one that the watching program can run. Call it before linking anything else.
function(weft_link_as_game library)
    weft_add_shared_engine()
    # The shared engine comes first, so the linker takes nothing from the static modules that the game names.
    target_link_libraries(${library} PRIVATE weft_engine)
    # All but main is local. Otherwise the loader would give a new build the inline variables of the old, which GCC
    # makes unique in the process, and could unload neither.
    target_link_options(${library} PRIVATE
        LINKER:--no-as-needed "LINKER:--version-script=${CMAKE_BINARY_DIR}/watch/only_main.map")
    set_target_properties(${library} PROPERTIES PREFIX "" DEFINE_SYMBOL "" CXX_VISIBILITY_PRESET default)
endfunction()

# The project's static libraries that a game links go into its shared library too.
function(weft_make_position_independent)
    set(pending ${ARGN})
    set(seen)
    while(NOT "${pending}" STREQUAL "")
        list(POP_FRONT pending item)
        string(REGEX REPLACE "^\\$<[A-Z_]+:(.*)>$" "\\1" item "${item}")
        if(item IN_LIST seen OR NOT TARGET "${item}")
            continue()
        endif()
        list(APPEND seen ${item})
        get_target_property(original ${item} ALIASED_TARGET)
        get_target_property(imported ${item} IMPORTED)
        if(original)
            list(APPEND pending ${original})
        elseif(NOT imported)
            set_target_properties(${item} PROPERTIES POSITION_INDEPENDENT_CODE ON)
            get_property(used TARGET ${item} PROPERTY LINK_LIBRARIES)
            get_property(passed_on TARGET ${item} PROPERTY INTERFACE_LINK_LIBRARIES)
            list(APPEND pending ${used} ${passed_on})
        endif()
    endwhile()
endfunction()

# GAME_library is the executable's twin.
function(weft_add_game_library game)
    set(library ${game}_library)
    add_library(${library} MODULE EXCLUDE_FROM_ALL)
    foreach(property COMPILE_DEFINITIONS COMPILE_FEATURES COMPILE_FLAGS COMPILE_OPTIONS CXX_EXTENSIONS CXX_STANDARD
            INCLUDE_DIRECTORIES LINK_DIRECTORIES LINK_OPTIONS PRECOMPILE_HEADERS)
        get_property(value TARGET ${game} PROPERTY ${property})
        set_property(TARGET ${library} PROPERTY ${property} ${value})
    endforeach()

    get_target_property(home ${game} SOURCE_DIR)
    get_target_property(sources ${game} SOURCES)
    foreach(source IN LISTS sources)
        if(EXISTS "${home}/${source}")
            set(source "${home}/${source}")
        endif()
        target_sources(${library} PRIVATE "${source}")
    endforeach()

    weft_link_as_game(${library})
    get_property(links TARGET ${game} PROPERTY LINK_LIBRARIES)
    set_property(TARGET ${library} APPEND PROPERTY LINK_LIBRARIES ${links})
    weft_make_position_independent(${links})
    get_property(prerequisites TARGET ${game} PROPERTY MANUALLY_ADDED_DEPENDENCIES)
    if(prerequisites)
        add_dependencies(${library} ${prerequisites})
    endif()
endfunction()

# GAME_watch makes watch/GAME/GAME in the build folder: a program that runs the executable GAME's code, and rebuilds and
# swaps it on each save. `all` builds no more for it.
function(weft_add_watch_targets game)
    set(folder ${CMAKE_BINARY_DIR}/watch/${game})
    weft_add_game_library(${game})
    set_target_properties(${game}_library PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${folder} EXPORT_COMPILE_COMMANDS OFF)

    string(CONFIGURE [[
#include <weft/app/detail/watch.hpp>

int main(int argc, char** argv) {
    return weft::detail::watch({R"(@CMAKE_SOURCE_DIR@)", R"($<TARGET_FILE:@game@_library>)",
                                {R"(@CMAKE_COMMAND@)", "--build", R"(@CMAKE_BINARY_DIR@)", "--config", "$<CONFIG>",
                                 "--target", "@game@_library"}},
                               argc, argv);
}
]] main @ONLY)
    file(GENERATE OUTPUT ${folder}/main$<CONFIG>.cpp CONTENT "${main}")
    add_executable(${game}_watch EXCLUDE_FROM_ALL ${folder}/main$<CONFIG>.cpp)
    target_link_libraries(${game}_watch PRIVATE weft_engine)
    target_compile_features(${game}_watch PRIVATE cxx_std_20)
    # A sanitizer that the game uses has to be in the program.
    target_link_options(${game}_watch PRIVATE $<TARGET_PROPERTY:${game},LINK_OPTIONS>)

    # With the game's name and its assets beside it, it finds the files that the game would.
    set_target_properties(${game}_watch PROPERTIES
        OUTPUT_NAME $<TARGET_FILE_BASE_NAME:${game}> RUNTIME_OUTPUT_DIRECTORY ${folder} EXPORT_COMPILE_COMMANDS OFF)
    add_custom_command(TARGET ${game}_watch POST_BUILD VERBATIM COMMAND
        ${CMAKE_COMMAND} -E create_symlink $<TARGET_FILE_DIR:${game}>/assets $<TARGET_FILE_DIR:${game}_watch>/assets)
endfunction()
