
# Weft leaves the project that holds it as it was.

function(check_targets_under directory)
    get_directory_property(children DIRECTORY ${directory} SUBDIRECTORIES)
    foreach(child IN LISTS children)
        get_directory_property(targets DIRECTORY ${child} BUILDSYSTEM_TARGETS)
        foreach(target IN LISTS targets)
            get_target_property(type ${target} TYPE)
            if(NOT target MATCHES "^weft(_|$)" OR type STREQUAL "EXECUTABLE")
                message(SEND_ERROR "Weft added the target ${target}")
            endif()
        endforeach()
        check_targets_under(${child})
    endforeach()
endfunction()
check_targets_under(${PROJECT_SOURCE_DIR})

foreach(variable CMAKE_RUNTIME_OUTPUT_DIRECTORY CMAKE_POSITION_INDEPENDENT_CODE CMAKE_CXX_EXTENSIONS
        CMAKE_CXX_STANDARD CMAKE_INSTALL_LIBDIR BUILD_TESTING BUILD_SHARED_LIBS)
    if(DEFINED ${variable})
        message(SEND_ERROR "Weft set ${variable}")
    endif()
endforeach()

get_cmake_property(cached CACHE_VARIABLES)
# Weft's, the game's, and those that CMake's own modules keep.
list(FILTER cached EXCLUDE REGEX "weft_|WEFT_|_WEFT$|^pong_|^_?CMAKE_|^FETCHCONTENT_|^FIND_PACKAGE_|^GIT_|^PKG_CONFIG_")
list(REMOVE_ITEM cached nlohmann_json_DIR prefix_result)
if(cached)
    message(SEND_ERROR "Weft put these in the cache: ${cached}")
endif()
