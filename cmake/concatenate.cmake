# usage: cmake -DSOURCES=file;... -DOUTPUT=file [-DBASE=folder] -P concatenate.cmake
# Messages and stack traces name the original lines. Counted from BASE, their paths are the same in every checkout.

set(joined "")
foreach(source IN LISTS SOURCES)
    file(READ ${source} text)
    if(BASE)
        file(REAL_PATH ${source} source)
        file(REAL_PATH ${BASE} base)
        file(RELATIVE_PATH source ${base} ${source})
    endif()
    string(APPEND joined "#line 1 \"${source}\"\n${text}\n")
endforeach()
file(WRITE ${OUTPUT} "${joined}")
