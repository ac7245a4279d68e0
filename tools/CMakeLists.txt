# The game that `weft new` writes.
set(template ${CMAKE_CURRENT_SOURCE_DIR}/weft/template)
file(GLOB_RECURSE template_files CONFIGURE_DEPENDS RELATIVE ${template} ${template}/*)
list(FILTER template_files EXCLUDE REGEX "^(build|[.]cache)/")
list(TRANSFORM template_files PREPEND ${template}/ OUTPUT_VARIABLE template_paths)
add_custom_command(OUTPUT template_files.cpp DEPENDS weft/embed.cmake ${template_paths} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${template} "-DFILES=${template_files}" -DOUTPUT=template_files.cpp
        -P ${CMAKE_CURRENT_SOURCE_DIR}/weft/embed.cmake)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/template_files.cpp PROPERTIES
    INCLUDE_DIRECTORIES ${CMAKE_CURRENT_SOURCE_DIR}/weft)

# The target `weft` is the library, so the program takes its name only on disk.
file(GLOB sources CONFIGURE_DEPENDS weft/*.cpp)
weft_program(weft_tool SOURCES ${sources} ${CMAKE_CURRENT_BINARY_DIR}/template_files.cpp
    LINKS weft::save weft::sim weft::scene weft::tilemap weft::draw)
set_target_properties(weft_tool PROPERTIES OUTPUT_NAME weft)
target_compile_definitions(weft_tool PRIVATE WEFT_VERSION="${PROJECT_VERSION}")
if(WEFT_INSTALL)
    install(TARGETS weft_tool)
    add_dependencies(weft_installables weft_tool)
endif()

# Holds the template to the project's warnings and lint. The tests labelled `package` build and run it.
if(NOT WEFT_SANITIZERS)
    list(FILTER template_paths INCLUDE REGEX "[.]cpp$")
    add_library(weft_template OBJECT ${template_paths})
    target_include_directories(weft_template PRIVATE ${template}/src)
    target_link_libraries(weft_template PRIVATE weft::core)
    target_compile_options(weft_template PRIVATE -O0)
    weft_strict_warnings(weft_template)
endif()
