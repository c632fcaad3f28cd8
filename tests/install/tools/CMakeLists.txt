# A program over every library of an installed copy.
cmake_minimum_required(VERSION 3.24)
project(tools CXX)
find_package(populace 1.0 REQUIRED COMPONENTS tools)
add_executable(tools tools.cpp)
target_link_libraries(tools PRIVATE populace::project populace::threads)
