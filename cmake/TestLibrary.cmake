# Finds GoogleTest and GoogleMock, or builds them from WEFT_GOOGLETEST_SOURCES.

if(WEFT_GOOGLETEST_SOURCES)
    block()
        set(INSTALL_GTEST OFF CACHE BOOL "Install GoogleTest along with Weft")
        string(APPEND CMAKE_CXX_FLAGS_RELEASE " -O0")
        set(CMAKE_CXX_STANDARD 20)
        add_subdirectory(${WEFT_GOOGLETEST_SOURCES} googletest EXCLUDE_FROM_ALL SYSTEM)
    endblock()
else()
    find_package(GTest CONFIG QUIET)
endif()
