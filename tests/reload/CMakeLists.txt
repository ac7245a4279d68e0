weft_test(reload LINKS weft::core)

# The watching program, with a script in place of CMake, and the libraries that the script hands to it.
weft_add_shared_engine()
add_executable(reload_host fixtures/host.cpp)
target_link_libraries(reload_host PRIVATE weft_engine)
target_compile_features(reload_host PRIVATE cxx_std_20)
set_target_properties(reload_host PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

foreach(name first second incomplete)
    add_library(reload_${name} MODULE fixtures/${name}.cpp)
    weft_link_as_game(reload_${name})
    target_link_libraries(reload_${name} PRIVATE weft::weft)
    target_compile_options(reload_${name} PRIVATE -O0)
    add_dependencies(reload_tests reload_${name})
endforeach()

add_dependencies(reload_tests reload_host)
target_compile_definitions(reload_tests PRIVATE
    RELOAD_FIXTURES="$<TARGET_FILE_DIR:reload_host>" RELOAD_ENGINE="$<TARGET_FILE:weft_engine>")
