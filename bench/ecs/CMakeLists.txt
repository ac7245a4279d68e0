weft_program(bench_ecs
    SOURCES main.cpp comparison.cpp promises.cpp compile_time.cpp workloads.cpp with_arrays.cpp with_weft.cpp unoptimised.cpp
    LINKS weft_bench_harness weft::ecs)
set_source_files_properties(unoptimised.cpp PROPERTIES COMPILE_OPTIONS -O0)

set(includes "-I${PROJECT_SOURCE_DIR}/include")
find_package(EnTT 3.16 CONFIG QUIET)
find_package(flecs CONFIG QUIET)
foreach(peer "EnTT;EnTT::EnTT" "flecs;flecs::flecs_static")
    list(POP_FRONT peer package library)
    if(TARGET ${library})
        string(TOLOWER ${package} name)
        string(TOUPPER ${package} macro)
        target_sources(bench_ecs PRIVATE with_${name}.cpp)
        target_link_libraries(bench_ecs PRIVATE ${library})
        set_property(SOURCE comparison.cpp APPEND PROPERTY COMPILE_DEFINITIONS HAVE_${macro})
        get_target_property(folders ${library} INTERFACE_INCLUDE_DIRECTORIES)
        list(TRANSFORM folders PREPEND -I)
        list(APPEND includes ${folders})
    endif()
endforeach()

list(JOIN includes "' '" includes)
set_property(SOURCE compile_time.cpp APPEND PROPERTY COMPILE_DEFINITIONS
    "COMPILE_COMMAND=\"'${CMAKE_CXX_COMPILER}' '${includes}'\"" "PROGRAM_FOLDER=\"${CMAKE_CURRENT_SOURCE_DIR}/compile\"")
