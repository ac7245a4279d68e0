foreach(subject check_modules dev_script tidy)
    add_test(NAME Dev.${subject} COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/${subject}_test.py)
    set_tests_properties(Dev.${subject} PROPERTIES LABELS dev TIMEOUT 300)
endforeach()
