weft_module(app USES core ecs assets save sim scene net platform audio gpu draw draw3d ui ${tool_modules})
# A game that does not go online uses nothing of the network's libraries, and is not to load them.
target_link_options(weft_app INTERFACE
    $<$<AND:$<PLATFORM_ID:Linux>,$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>>:LINKER:--as-needed>)
# Only these sources know of the option, so the headers mean the same either way.
file(GLOB tooling CONFIGURE_DEPENDS tooling*.cpp)
set_source_files_properties(${tooling} PROPERTIES COMPILE_DEFINITIONS WEFT_DEVTOOLS=$<BOOL:${WEFT_DEVTOOLS}>)
