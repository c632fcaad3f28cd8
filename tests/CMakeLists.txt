find_package(GTest CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)
find_package(Threads REQUIRED)
include(GoogleTest)
option(POPULACE_TEST_OUTSIDE "Build the tests that use the outside checker and Blender" ON)
option(POPULACE_TEST_PROGRAMS "Build the programs with the tests that run them" ON)

populace_sources(support_sources support)
add_library(test_support STATIC ${support_sources})
populace_defaults(test_support)
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test_support PUBLIC POPULACE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC
    populace::bake GTest::gmock GTest::gtest rapidcheck nlohmann_json::nlohmann_json
    Threads::Threads)

if(POPULACE_PRECOMPILE)
    populace_headers(test_headers <gmock/gmock.h> <nlohmann/json.hpp>)
    target_compile_options(test_headers PRIVATE -O0)
    target_link_libraries(test_headers PRIVATE GTest::gmock)
endif()

# A stand-in for Godot, and a program that draws a scene with it.
populace_sources(godot_sources godot)
add_library(test_godot STATIC ${godot_sources})
add_executable(godot_picture EXCLUDE_FROM_ALL godot/picture/main.cpp)
target_link_libraries(test_godot PUBLIC test_support populace::io populace::render PkgConfig::epoxy)
target_link_libraries(godot_picture PRIVATE test_godot)
foreach(target test_godot godot_picture)
    populace_defaults(${target})
    target_compile_options(${target} PRIVATE -O0)
    populace_reuse_headers(${target} test_headers)
endforeach()

# Makes <folder>_tests from a folder's sources. The folder's name is the tests' label.
function(populace_tests folder)
    populace_sources(sources ${folder} ${folder}/*)
    add_executable(${folder}_tests ${sources})
    populace_defaults(${folder}_tests)
    # The time goes into the libraries, so optimising the tests would only slow the build.
    target_compile_options(${folder}_tests PRIVATE -O0)
    populace_reuse_headers(${folder}_tests test_headers)
    target_link_libraries(${folder}_tests PRIVATE test_support GTest::gtest_main ${ARGN})
    gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
        PROPERTIES LABELS ${folder} ENVIRONMENT "RC_PARAMS=seed=1")
endfunction()

populace_tests(core hwy::hwy)
populace_tests(geometry populace::bake)
populace_tests(crowd populace::bake populace::samples)
populace_tests(dress populace::bake)
populace_tests(sweep populace::bake hwy::hwy)
populace_tests(foliage populace::bake)
populace_tests(memory populace::bake populace::c)
populace_tests(load populace::bake populace::io)
populace_tests(io populace::io PkgConfig::codecs meshoptimizer::meshoptimizer tinyexr::tinyexr)
populace_tests(fuzz fuzz_targets fuzz_mutate)
populace_tests(render populace::bake populace::render populace::samples PkgConfig::epoxy)
populace_tests(hlsl populace::bake populace::render PkgConfig::epoxy)
populace_tests(samples populace::samples)
populace_tests(threads populace::bake populace::samples)
populace_tests(bytes populace::project hwy::hwy)
populace_tests(project populace::project populace::samples populace::threads)
populace_tests(world populace::project populace::samples populace::threads)
populace_tests(edit populace::edit populace::samples populace::threads PkgConfig::epoxy)
populace_tests(exports populace::project populace::samples populace::threads PkgConfig::codecs
               test_godot tinyexr::tinyexr)
if(POPULACE_TEST_OUTSIDE)
    populace_tests(outside populace::project populace::samples populace::threads)
    set(outside outside_tests)
endif()

# These also run the programs.
foreach(tests project_tests world_tests edit_tests exports_tests ${outside})
    if(POPULACE_TEST_PROGRAMS)
        add_dependencies(${tests} populace example_crowd example_avatar example_road example_field
                         example_world)
    endif()
    target_compile_definitions(${tests} PRIVATE POPULACE_PROGRAM="$<TARGET_FILE:populace>"
                               POPULACE_EXAMPLES="$<TARGET_FILE_DIR:example_crowd>/example_")
endforeach()

find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME Scripts.IncludesPointOneWay
         COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/scripts/check_includes_test.py)
if(POPULACE_TEST_OUTSIDE)
    add_test(NAME Promises.AreKept
             COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/promises/promises_test.py
                     $<TARGET_FILE:populace>)
endif()
# A sanitizer cannot start under a cap on memory.
if(POPULACE_TEST_PROGRAMS AND NOT "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_RELEASE}" MATCHES "-fsanitize")
    add_test(NAME Limits.AreRefusedUnderAMemoryCap
             COMMAND Python3::Interpreter -B ${PROJECT_SOURCE_DIR}/bench/refusals.py
                     $<TARGET_FILE:populace> --untimed)
endif()
add_test(NAME Docs.QuoteCodeAsItIs
         COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/scripts/doc_quotes_test.py)
