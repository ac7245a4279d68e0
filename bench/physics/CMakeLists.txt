weft_program(bench_physics
    SOURCES main.cpp comparison.cpp engine.cpp promises.cpp with_weft.cpp
    LINKS weft_bench_harness physics_scenes)

# Both versions of Box2D name their target box2d::box2d, so each is imported in a folder of its own.
foreach(peer box2d2 box2d3)
    add_subdirectory(${peer})
    if(TARGET with_${peer})
        target_include_directories(with_${peer} PRIVATE .)
        target_link_libraries(with_${peer} PRIVATE physics_scenes)
        weft_strict_warnings(with_${peer})
        target_link_libraries(bench_physics PRIVATE with_${peer})
        string(TOUPPER ${peer} macro)
        set_property(SOURCE engine.cpp APPEND PROPERTY COMPILE_DEFINITIONS HAVE_${macro})
    endif()
endforeach()
