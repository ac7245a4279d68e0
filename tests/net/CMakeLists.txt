weft_test(net LINKS weft::net)
# The endpoint is private, and ENet itself plays a peer that breaks the rules.
pkg_check_modules(enet REQUIRED IMPORTED_TARGET libenet)
target_include_directories(net_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(net_tests PRIVATE PkgConfig::enet)
