# The targets and the mutator are plain code, which the tests also use.
populace_sources(sources targets)
add_library(fuzz_targets STATIC ${sources} ${PROJECT_SOURCE_DIR}/apps/cli/values.cpp)
populace_defaults(fuzz_targets)
populace_reuse_headers(fuzz_targets populace_headers)
set_target_properties(fuzz_targets PROPERTIES
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
target_include_directories(fuzz_targets
    PUBLIC . PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/apps/cli)
target_compile_definitions(fuzz_targets PRIVATE POPULACE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(fuzz_targets PUBLIC populace::io PRIVATE PkgConfig::codecs)

populace_sources(sources mutate)
add_library(fuzz_mutate STATIC ${sources})
populace_defaults(fuzz_mutate)
target_include_directories(fuzz_mutate PUBLIC . PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(fuzz_mutate SYSTEM PRIVATE ${PROTOZERO_INCLUDE_DIR})
target_link_libraries(fuzz_mutate PRIVATE populace::runtime PkgConfig::codecs)

if(POPULACE_FUZZ)
    # Time in the mutator is time lost, and what it compares would mislead libFuzzer.
    target_compile_options(fuzz_mutate PRIVATE -O2 -fno-sanitize=all)
    add_executable(populace-fuzz main.cpp)
    populace_defaults(populace-fuzz)
    target_link_libraries(populace-fuzz PRIVATE fuzz_targets fuzz_mutate)
    target_link_options(populace-fuzz PRIVATE -fsanitize=fuzzer)
else()
    # The time goes into the libraries, so optimising these would only slow the build.
    target_compile_options(fuzz_mutate PRIVATE -O0)
endif()
