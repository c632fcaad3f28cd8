# Makes example_<name> from <name>.cpp and the given libraries.
function(populace_example name)
    add_executable(example_${name} ${name}.cpp)
    populace_defaults(example_${name})
    target_link_libraries(example_${name} PRIVATE ${ARGN})
endfunction()

populace_example(crowd populace::runtime)
populace_example(avatar populace::runtime)
populace_example(field populace::runtime)
populace_example(road populace::runtime)
populace_example(world populace::runtime)
