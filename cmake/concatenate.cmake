# usage: cmake -DSOURCES=file;... -DOUTPUT=file -P concatenate.cmake, in the build folder.
# Messages and stack traces name the original lines, by paths that are the same in every checkout.

set(joined "")
foreach(source IN LISTS SOURCES)
    file(READ ${source} text)
    file(RELATIVE_PATH name ${CMAKE_CURRENT_BINARY_DIR} ${source})
    string(APPEND joined "#line 1 \"${name}\"\n${text}\n")
endforeach()
file(WRITE ${OUTPUT} "${joined}")
