weft_test(physics LINKS weft::physics weft::save physics_scenes)

# The example, with a monkey at the mouse, reruns every tick alike and replays what it recorded.
if(TARGET physics)
    add_test(NAME PhysicsExample.RecordsAndReplays COMMAND sh -ec [[
        for scene in joints shapes crates pyramid circles triggers bullets cloth character
        do
            "$0" --headless --scene $scene --monkey 3 --ticks 60 --check-determinism --record example.replay
            "$0" --headless --replay example.replay
        done]] $<TARGET_FILE:physics>)
    set_tests_properties(PhysicsExample.RecordsAndReplays PROPERTIES LABELS physics TIMEOUT 300)
endif()
