weft_test(replication LINKS weft::net weft::physics)
# A client that breaks the rules is made from the private parts.
target_include_directories(replication_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
