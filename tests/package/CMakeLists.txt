# Each way of getting Weft builds and runs a game outside the checkout.

if(NOT TARGET weft_tool OR NOT WEFT_INSTALL OR WEFT_SANITIZERS)
    return()
endif()

# A project that compiles the engine does so as this build has, so that ccache has every object.
set(same_options "")
foreach(option CMAKE_BUILD_TYPE CMAKE_CXX_FLAGS WEFT_DEVTOOLS WEFT_JOINED_FOLDERS WEFT_WARNINGS_AS_ERRORS)
    string(APPEND same_options "set(${option} \"${${option}}\" CACHE STRING \"\")\n")
endforeach()
file(CONFIGURE OUTPUT same_options.cmake CONTENT "${same_options}")

# package_test(NAME SCRIPT [PROPERTY VALUE]...)
function(package_test name script)
    add_test(NAME Package.${name}
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh ${PROJECT_BINARY_DIR} ${CMAKE_CXX_COMPILER})
    # The limit is for a build without ccache, where some of these compile the whole engine.
    set_tests_properties(Package.${name} PROPERTIES LABELS package TIMEOUT 1800 COST 100 ${ARGN})
endfunction()

package_test(TheExamplesBuildAgainstAnInstalledCopyAndRun use_installed_package)
package_test(AWatchedProjectIsRebuiltAndSwappedOnEachSave watch_a_project)
package_test(TheEcsAloneNeedsOnlyXxHash ecs_only)
package_test(TheTutorialCanBeFollowedFromAnInstalledCopy tutorial)
package_test(WeftGameExplainsItsMisuse misuse_weft_game)

# Those that share a lock compile the same sources, so all but the first find them in ccache.
package_test(ANewGameBuildsByTheCommandsThatTheToolPrints new_game RESOURCE_LOCK installed_game)
package_test(APackedGameRunsElsewhere pack_a_game RESOURCE_LOCK installed_game)
package_test(AGameBuildsByAddSubdirectory add_subdirectory RESOURCE_LOCK embedding_game)
package_test(AGameBuildsByFetchContent fetch_content RESOURCE_LOCK embedding_game)

find_program(WEFT_DPKG_SHLIBDEPS dpkg-shlibdeps)
if(WEFT_DPKG_SHLIBDEPS)
    add_test(NAME Package.ThePackagesAreMade COMMAND python3 ${PROJECT_SOURCE_DIR}/tools/dev/package.py
        ${PROJECT_BINARY_DIR} ${CMAKE_CURRENT_BINARY_DIR}/packages)
    set_tests_properties(Package.ThePackagesAreMade PROPERTIES LABELS package TIMEOUT 300 FIXTURES_SETUP packages)
    package_test(AGameBuildsAgainstTheDebAndItsDependencies deb FIXTURES_REQUIRED packages RESOURCE_LOCK installed_game)
    package_test(AGameBuildsAgainstTheTarball tarball FIXTURES_REQUIRED packages RESOURCE_LOCK installed_game)
endif()
