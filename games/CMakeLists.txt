add_subdirectory(shooter)
