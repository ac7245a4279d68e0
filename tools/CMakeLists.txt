# The target `weft` is the library, so the program takes its name only on disk.
file(GLOB sources CONFIGURE_DEPENDS weft/*.cpp)
weft_program(weft_tool SOURCES ${sources} LINKS weft::save weft::sim weft::scene weft::tilemap weft::draw)
set_target_properties(weft_tool PROPERTIES OUTPUT_NAME weft)
target_compile_definitions(weft_tool PRIVATE WEFT_VERSION="${PROJECT_VERSION}")
install(TARGETS weft_tool)
