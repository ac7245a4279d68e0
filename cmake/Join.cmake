# Compiles the sources that a target has in one folder as one file, which parses and instantiates their headers once.
# It applies to every target whose sources are under WEFT_JOINED_FOLDERS. tools/dev/tidy.py makes the same groups.
#
# CMake's UNITY_BUILD includes the sources by their full paths. That hides unused constants from Clang, which reports
# them only in the main file, and keeps ccache from sharing the objects between checkouts.

# A source stays apart if it has flags of its own, defines a macro for a header to see, or has a comment that says so.
function(weft_stays_apart result target source)
    set(${result} TRUE PARENT_SCOPE)
    foreach(property COMPILE_DEFINITIONS COMPILE_OPTIONS INCLUDE_DIRECTORIES)
        get_property(own SOURCE ${source} TARGET_DIRECTORY ${target} PROPERTY ${property} SET)
        if(own)
            return()
        endif()
    endforeach()
    file(READ ${source} text)
    if(NOT "\n${text}" MATCHES "\n#define .*\n#include |\n// Not joined: ")
        set(${result} FALSE PARENT_SCOPE)
    endif()
endfunction()

# weft_join(TARGET FOLDER source...) adds one file that holds those sources to the target.
function(weft_join target folder)
    set(joined ${PROJECT_BINARY_DIR}/joined/${folder}/${target}_joined.cpp)
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/concatenate.cmake)
    add_custom_command(OUTPUT ${joined} DEPENDS ${script} ${ARGN} VERBATIM
        COMMAND ${CMAKE_COMMAND} "-DSOURCES=${ARGN}" -DOUTPUT=${joined} -P ${script}
        COMMENT "Joining ${folder}, whose sources must not share a private name")
    set_property(TARGET weft_joined_sources APPEND PROPERTY SOURCES ${joined})
    add_dependencies(${target} weft_joined_sources)
    target_sources(${target} PRIVATE ${joined})
    set(options -iquote ${PROJECT_SOURCE_DIR}/${folder})
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # This warning is meant for headers, and GCC 12 takes whatever follows a #line for one.
        list(APPEND options -Wno-subobject-linkage)
    endif()
    set_source_files_properties(${joined} TARGET_DIRECTORY ${target} PROPERTIES
        GENERATED TRUE COMPILE_OPTIONS "${options}")
endfunction()

function(weft_join_target target)
    get_property(home TARGET ${target} PROPERTY SOURCE_DIR)
    get_property(sources TARGET ${target} PROPERTY SOURCES)
    list(JOIN WEFT_JOINED_FOLDERS | chosen)
    set(folders)
    set(apart)
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${home} NORMALIZE OUTPUT_VARIABLE path)
        cmake_path(RELATIVE_PATH path BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE name)
        set(stays TRUE)
        if(name MATCHES "^(${chosen})/.*\\.cpp$")
            weft_stays_apart(stays ${target} ${path})
        endif()
        if(stays)
            list(APPEND apart ${source})
        else()
            cmake_path(GET name PARENT_PATH folder)
            list(APPEND folders ${folder})
            list(APPEND in_${folder} ${path})
        endif()
    endforeach()

    set_property(TARGET ${target} PROPERTY SOURCES ${apart})
    list(REMOVE_DUPLICATES folders)
    foreach(folder IN LISTS folders)
        list(SORT in_${folder})
        list(LENGTH in_${folder} count)
        if(count GREATER 1)
            weft_join(${target} ${folder} ${in_${folder}})
        else()
            target_sources(${target} PRIVATE ${in_${folder}})
        endif()
    endforeach()
endfunction()

function(weft_join_targets_under directory)
    get_directory_property(targets DIRECTORY ${directory} BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
        # The library that a watched game reloads is a MODULE, and is rebuilt on each save.
        get_target_property(type ${target} TYPE)
        if(type MATCHES "^(EXECUTABLE|(STATIC|SHARED|OBJECT)_LIBRARY)$")
            weft_join_target(${target})
        endif()
    endforeach()
    get_directory_property(children DIRECTORY ${directory} SUBDIRECTORIES)
    foreach(child IN LISTS children)
        weft_join_targets_under(${child})
    endforeach()
endfunction()

if(WEFT_JOINED_FOLDERS)
    add_custom_target(weft_joined_sources)
    weft_join_targets_under(${PROJECT_SOURCE_DIR})
endif()
