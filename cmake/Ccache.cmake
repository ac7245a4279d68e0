# Lets every checkout of Weft share one cache, wherever it is and whatever starts the build.

if(PROJECT_IS_TOP_LEVEL AND CMAKE_CXX_COMPILER_LAUNCHER MATCHES "ccache$")
    list(PREPEND CMAKE_CXX_COMPILER_LAUNCHER env
        CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
        CCACHE_NOHASHDIR=1
        # Without this, ccache skips every file that uses a precompiled header.
        CCACHE_SLOPPINESS=pch_defines,time_macros)
endif()
