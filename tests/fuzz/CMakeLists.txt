# Each source is a libFuzzer target, fuzz_NAME. `./dev fuzz` builds and runs one. Other builds link them to a plain
# driver, which runs each input in corpus/NAME, so that what was found stays mended.
add_library(fuzz_driver OBJECT common/driver.cpp)
add_library(fuzz_libfuzzer OBJECT common/libfuzzer.cpp)
foreach(library fuzz_driver fuzz_libfuzzer)
    target_link_libraries(${library} PRIVATE weft::core)
endforeach()
if(WEFT_SANITIZERS MATCHES "fuzzer")
    # The mutator is not what is tested, and would count as coverage.
    target_compile_options(fuzz_libfuzzer PRIVATE -fno-sanitize=all)
else()
    add_compile_options(-O0)
    target_compile_options(fuzz_libfuzzer PRIVATE -O0)
endif()

function(weft_fuzz_target name)
    add_executable(fuzz_${name} ${name}.cpp)
    set_target_properties(fuzz_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    target_include_directories(fuzz_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    list(TRANSFORM ARGN PREPEND weft::)
    target_link_libraries(fuzz_${name} PRIVATE ${ARGN})
    if(WEFT_SANITIZERS MATCHES "fuzzer")
        target_compile_options(fuzz_${name} PRIVATE -fno-semantic-interposition ${weft_module_headers} -fPIC)
        target_link_libraries(fuzz_${name} PRIVATE fuzz_libfuzzer)
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    else()
        target_link_libraries(fuzz_${name} PRIVATE fuzz_driver)
        add_test(NAME Fuzz.${name} COMMAND fuzz_${name} ${CMAKE_CURRENT_SOURCE_DIR}/corpus/${name})
        set_tests_properties(Fuzz.${name} PROPERTIES LABELS fuzz TIMEOUT 300)
    endif()
endfunction()

weft_fuzz_target(blocks voxel)
weft_fuzz_target(levels tilemap)
weft_fuzz_target(prefabs scene)
weft_fuzz_target(replays sim)
weft_fuzz_target(replication net)
weft_fuzz_target(rollback net)
weft_fuzz_target(saves physics voxel)
weft_fuzz_target(sheets scene)
weft_fuzz_target(transport net)
weft_fuzz_target(trees ai)

if(NOT WEFT_SIMULATION_ONLY)
    weft_fuzz_target(media audio draw draw3d tilemap)
    weft_fuzz_target(settings app)
    return()
endif()

# The fuzz preset leaves out the floors that these readers are on, so it compiles just their sources.
weft_fuzz_target(media tilemap)
weft_fuzz_target(settings sim)
set(src ${PROJECT_SOURCE_DIR}/src)
file(GLOB gltf CONFIGURE_DEPENDS ${src}/draw3d/models/gltf_*.cpp)
target_sources(fuzz_media PRIVATE ${gltf} ${src}/draw3d/space.cpp ${src}/draw/font_face.cpp
    ${src}/audio/cut_files.cpp ${src}/audio/decoder.cpp ${src}/audio/mp3_frames.cpp ${src}/audio/sound.cpp
    ${src}/platform/bmp.cpp ${src}/platform/exif.cpp ${src}/platform/image.cpp ${src}/platform/jpeg.cpp
    ${src}/platform/png.cpp)
pkg_check_modules(media REQUIRED IMPORTED_TARGET freetype2 harfbuzz libjpeg libpng sndfile)
target_link_libraries(fuzz_media PRIVATE PkgConfig::media tinygltf)
target_sources(fuzz_settings PRIVATE
    ${src}/app/settings/control_json.cpp ${src}/app/settings/json_value.cpp ${src}/app/settings/settings_file.cpp
    ${src}/app/settings/stored_controls.cpp ${src}/app/settings/stored_struct.cpp
    ${src}/platform/bindings.cpp ${src}/platform/controls.cpp ${src}/platform/buttons.cpp
    ${src}/platform/devices.cpp)
