# How Weft's own libraries and programs are declared. Tests.cmake does the same for tests.

include(${CMAKE_CURRENT_LIST_DIR}/weft-game.cmake)

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_UNITY_BUILD OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# Whatever a parent project asks for: a reloaded game finds the engine by its symbols.
if(CMAKE_CXX_VISIBILITY_PRESET)
    set(CMAKE_CXX_VISIBILITY_PRESET default)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Every module.
add_library(weft INTERFACE)
add_library(weft::weft ALIAS weft)

# Everything but the tests.
add_custom_target(weft_programs)

function(weft_strict_warnings target)
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion -Wold-style-cast -Wnon-virtual-dtor
        -Woverloaded-virtual -Wdouble-promotion -Wimplicit-fallthrough -Wformat=2
        # Option structs are given in part, by design.
        -Wno-missing-field-initializers
        $<$<BOOL:${WEFT_WARNINGS_AS_ERRORS}>:-Werror>)
endfunction()

# Turns imported targets into the plain libraries behind them. The installed package names those and has nothing
# to search for, so a program needs only the libraries of the modules that it links.
function(weft_plain_libraries result)
    set(libraries)
    foreach(item ${ARGN})
        string(REGEX REPLACE "^\\$<LINK_ONLY:(.*)>$" "\\1" item "${item}")
        if(TARGET ${item})
            get_target_property(type ${item} TYPE)
            if(NOT type STREQUAL "INTERFACE_LIBRARY")
                get_target_property(location ${item} LOCATION)
                list(APPEND libraries ${location})
            endif()
            get_property(needed TARGET ${item} PROPERTY INTERFACE_LINK_LIBRARIES)
            weft_plain_libraries(needed ${needed})
            list(APPEND libraries ${needed})
        else()
            list(APPEND libraries ${item})
        endif()
    endforeach()
    # Where the linker looks anyway, a name will do, and holds on other machines too.
    foreach(folder ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES})
        list(TRANSFORM libraries REPLACE "^${folder}/lib([^/]+)\\.so[.0-9]*$" "\\1")
    endforeach()
    # Without -l, CMake would take `png` for the user's own target of that name.
    list(TRANSFORM libraries PREPEND -l REGEX "^[A-Za-z][^/]*$")
    set(${result} ${libraries} PARENT_SCOPE)
endfunction()

# weft_module(NAME [USES module...] [OWNS library...]) makes weft::NAME from the sources in this folder.
function(weft_module name)
    cmake_parse_arguments(ARG "" "" "USES;OWNS" ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    add_library(weft_${name} STATIC ${sources})
    add_library(weft::${name} ALIAS weft_${name})
    set_target_properties(weft_${name} PROPERTIES EXPORT_NAME ${name})
    target_include_directories(weft_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    target_compile_features(weft_${name} PUBLIC cxx_std_20)
    target_compile_options(weft_${name} PRIVATE -fno-semantic-interposition ${weft_module_headers})
    weft_strict_warnings(weft_${name})

    list(TRANSFORM ARG_USES PREPEND weft::)
    weft_plain_libraries(installed ${ARG_OWNS})
    list(TRANSFORM installed REPLACE ".+" "$<INSTALL_INTERFACE:$<LINK_ONLY:\\0>>")
    list(TRANSFORM ARG_OWNS REPLACE ".+" "$<BUILD_INTERFACE:\\0>")
    target_link_libraries(weft_${name} PUBLIC ${ARG_USES} PRIVATE ${ARG_OWNS} INTERFACE ${installed})

    target_link_libraries(weft INTERFACE weft::${name})
    add_dependencies(weft_programs weft_${name})
endfunction()

# weft_program(NAME SOURCES file... LINKS library... [ASSETS folder]) makes bin/NAME. Those in games/ and examples/
# are given to weft_game, with their ASSETS.
function(weft_program name)
    cmake_parse_arguments(ARG "" "ASSETS" "SOURCES;LINKS" ${ARGN})
    add_executable(${name} ${ARG_SOURCES})
    target_link_libraries(${name} PRIVATE ${ARG_LINKS})
    weft_strict_warnings(${name})
    weft_keep_libraries_loaded(${name})
    add_dependencies(weft_programs ${name})
    if(ARG_ASSETS)
        cmake_path(ABSOLUTE_PATH ARG_ASSETS NORMALIZE)
    endif()
    cmake_path(RELATIVE_PATH CMAKE_CURRENT_SOURCE_DIR BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE folder)
    if(NOT folder MATCHES "^(games|examples)(/|$)")
        weft_link_assets(${name} ${name} "${ARG_ASSETS}")
    elseif(ARG_ASSETS)
        weft_game(${name} ASSETS ${ARG_ASSETS})
    else()
        weft_game(${name})
    endif()
endfunction()
