weft_module(app USES core ecs assets save sim scene platform audio gpu draw ui ${tool_modules})
# Only these sources know of the option, so the headers mean the same either way.
file(GLOB tooling CONFIGURE_DEPENDS tooling*.cpp)
set_source_files_properties(${tooling} PROPERTIES COMPILE_DEFINITIONS WEFT_DEVTOOLS=$<BOOL:${WEFT_DEVTOOLS}>)
