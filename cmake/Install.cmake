# What `cmake --install` puts in place: the libraries, the headers, and the files that find_package(weft) reads.
# tools/CMakeLists.txt adds the tool.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/weft)

list(TRANSFORM modules PREPEND weft_ OUTPUT_VARIABLE libraries)
install(TARGETS weft ${libraries} EXPORT weft-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT weft-targets NAMESPACE weft:: DESTINATION ${package_folder})

# All that has to be built first.
add_custom_target(weft_installables)
add_dependencies(weft_installables ${libraries})

if(WEFT_ECS_ONLY)
    install(DIRECTORY include/weft/core include/weft/ecs DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/weft)
    install(FILES include/weft/core.hpp include/weft/ecs.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/weft)
else()
    install(DIRECTORY include/weft TYPE INCLUDE)
    install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/weft)
    install(FILES README.md CONTRIBUTING.md DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/weft)
    file(GLOB short_examples CONFIGURE_DEPENDS examples/*.cpp)
    install(FILES ${short_examples} DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/weft/examples)
    # The files that the tutorial has its reader copy.
    install(DIRECTORY examples/breakout/assets examples/breakout/src examples/breakout/tests
        DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/weft/examples/breakout)
endif()

# A game that asks for one release builds with every later one.
write_basic_package_version_file(weft-config-version.cmake COMPATIBILITY AnyNewerVersion)
file(GLOB scripts CONFIGURE_DEPENDS cmake/weft-*.cmake)
install(FILES ${scripts} ${PROJECT_BINARY_DIR}/weft-config-version.cmake ${weft_compiled_in_notices}
    DESTINATION ${package_folder})
