add_test(NAME Package.TheExamplesBuildAgainstAnInstalledCopyAndRun
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/use_installed_package.sh ${PROJECT_BINARY_DIR} ${CMAKE_CXX_COMPILER})
set_tests_properties(Package.TheExamplesBuildAgainstAnInstalledCopyAndRun PROPERTIES LABELS package TIMEOUT 600 COST 100)

add_test(NAME Package.AWatchedProjectIsRebuiltAndSwappedOnEachSave
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/watch_a_project.sh ${PROJECT_BINARY_DIR} ${CMAKE_CXX_COMPILER})
set_tests_properties(Package.AWatchedProjectIsRebuiltAndSwappedOnEachSave PROPERTIES LABELS package TIMEOUT 600 COST 90)
