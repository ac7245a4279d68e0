# What `cmake --install` adds to the libraries: the headers, and the files that find_package(weft) reads.

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/weft)

if(WEFT_ECS_ONLY)
    install(DIRECTORY include/weft/core include/weft/ecs DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/weft)
    install(FILES include/weft/core.hpp include/weft/ecs.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/weft)
else()
    install(DIRECTORY include/weft TYPE INCLUDE)
endif()
install(TARGETS weft EXPORT weft-targets)
install(EXPORT weft-targets NAMESPACE weft:: DESTINATION ${package_folder})

write_basic_package_version_file(weft-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/weft-config.cmake cmake/weft-reload.cmake ${PROJECT_BINARY_DIR}/weft-config-version.cmake
    DESTINATION ${package_folder})
