# The recorded scenes of docs/reference/recorded-scenes.md. They need no GoogleTest, so that they cross-compile simply.

add_library(determinism_runner OBJECT main.cpp recording.cpp scene.cpp trials.cpp)
target_include_directories(determinism_runner PUBLIC ${PROJECT_SOURCE_DIR}/tests)
list(TRANSFORM simulation_modules PREPEND weft:: OUTPUT_VARIABLE libraries)
target_link_libraries(determinism_runner PUBLIC ${libraries})
weft_strict_warnings(determinism_runner)
# The runner decides no hash, and takes longer to optimise than to run.
target_compile_options(determinism_runner PRIVATE -O0)
cmake_path(GET CMAKE_BINARY_DIR FILENAME configuration)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS
    "WEFT_CONFIGURATION=\"${configuration}\";WEFT_RECORDINGS=\"${CMAKE_CURRENT_SOURCE_DIR}/recorded\"")
set_source_files_properties(recording.cpp PROPERTIES COMPILE_DEFINITIONS
    "WEFT_SCENE_ASSETS=\"${CMAKE_CURRENT_SOURCE_DIR}/assets\"")

function(determinism_program name)
    add_executable(${name} ${ARGN})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    target_link_libraries(${name} PRIVATE determinism_runner)
    weft_strict_warnings(${name})
endfunction()

function(determinism_test name)
    add_test(NAME Determinism.${name} COMMAND ${ARGN})
    set_tests_properties(Determinism.${name} PROPERTIES LABELS determinism TIMEOUT 300)
endfunction()

file(GLOB scenes CONFIGURE_DEPENDS scenes/*.cpp)
determinism_program(determinism ${scenes})
target_link_libraries(determinism PRIVATE physics_scenes)
foreach(threads 1 2 8)
    determinism_test(threads_${threads} determinism check --threads ${threads})
endforeach()

if(WEFT_BUILD_TESTS)
    add_dependencies(weft_threaded_tests determinism)
    determinism_test(runner python3 ${CMAKE_CURRENT_SOURCE_DIR}/runner_test.py $<TARGET_FILE:determinism>)
else()
    list(TRANSFORM libraries REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)
    determinism_test(unfused ${CMAKE_CURRENT_SOURCE_DIR}/find_fused.sh ${CMAKE_CXX_COMPILER} ${CMAKE_OBJDUMP}
        $<TARGET_FILE:determinism> ${archives})
endif()

# The control: one scene with fused multiply-adds, which every ARM64 processor has, must miss its hashes.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64" AND CMAKE_BUILD_TYPE STREQUAL "Release")
    determinism_program(determinism_fused scenes/motion.cpp)
    # A linked target's options come after the program's own, so this follows weft::core's -ffp-contract=off.
    add_library(determinism_fusing INTERFACE)
    target_compile_options(determinism_fusing INTERFACE -ffp-contract=fast)
    target_link_libraries(determinism_fused PRIVATE determinism_fusing)
    determinism_test(control determinism_fused check)
    set_tests_properties(Determinism.control PROPERTIES PASS_REGULAR_EXPRESSION "first differs at tick")
endif()
