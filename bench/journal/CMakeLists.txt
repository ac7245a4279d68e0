if(NOT TARGET shooter_game)
    return()
endif()

weft_program(bench_journal SOURCES main.cpp LINKS shooter_game)
target_compile_definitions(bench_journal PRIVATE SHOOTER_ASSETS="${PROJECT_SOURCE_DIR}/games/shooter/assets")
