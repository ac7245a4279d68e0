# Gathers the notices of the libraries whose headers put code into Weft's own. That is done where Weft is built, since
# a machine that packs a game against the installed package need not have those headers.

include(${CMAKE_CURRENT_LIST_DIR}/weft-notices.cmake)

function(weft_write_compiled_in_notices output)
    set(headers ${WEFT_XXHASH_INCLUDE_DIR}/xxhash.h)
    set(modules save physics net draw3d)
    set(names nlohmann/json.hpp hwy/highway.h httplib.h tiny_gltf.h)
    foreach(module name IN ZIP_LISTS modules names)
        if(TARGET weft_${module})
            unset(weft_header)
            find_file(weft_header ${name} NO_CACHE)
            if(NOT weft_header)
                set(weft_header ${name})
            endif()
            list(APPEND headers ${weft_header})
        endif()
    endforeach()

    weft_notices_of(text unknown ${headers})
    foreach(header IN LISTS unknown)
        cmake_path(GET header FILENAME name)
        weft_append_notice(text "${name}: no notice was found" "")
    endforeach()
    file(WRITE ${output} "${text}")
endfunction()

set(weft_compiled_in_notices ${PROJECT_BINARY_DIR}/compiled-in-notices.txt)
weft_write_compiled_in_notices(${weft_compiled_in_notices})
set_property(GLOBAL PROPERTY WEFT_COMPILED_IN_NOTICES ${weft_compiled_in_notices})
