# Read by find_package(weft [COMPONENTS module...]). Defines weft::weft, a target for each module, and weft_game.

include(${CMAKE_CURRENT_LIST_DIR}/weft-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/weft-game.cmake)
set_property(GLOBAL PROPERTY WEFT_COMPILED_IN_NOTICES ${CMAKE_CURRENT_LIST_DIR}/compiled-in-notices.txt)

foreach(weft_component IN LISTS weft_FIND_COMPONENTS)
    if(TARGET weft::${weft_component})
        set(weft_${weft_component}_FOUND TRUE)
    elseif(weft_FIND_REQUIRED_${weft_component})
        set(weft_FOUND FALSE)
        set(weft_NOT_FOUND_MESSAGE "This installation of Weft has no module '${weft_component}'.")
    endif()
endforeach()
