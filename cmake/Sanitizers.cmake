# Applies WEFT_SANITIZERS to everything that is built here.

if(WEFT_SANITIZERS)
    add_compile_options(-fsanitize=${WEFT_SANITIZERS} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${WEFT_SANITIZERS})
endif()

# Puts the no-op dlclose into an executable, in a build that looks for leaks.
function(weft_keep_libraries_loaded target)
    if(WEFT_SANITIZERS MATCHES "address")
        target_sources(${target} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/keep_libraries_loaded.cpp)
    endif()
endfunction()
