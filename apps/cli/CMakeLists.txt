find_package(CLI11 CONFIG REQUIRED)

populace_sources(sources .)
add_executable(populace ${sources})
populace_defaults(populace)
target_compile_definitions(populace PRIVATE POPULACE_VERSION="${PROJECT_VERSION}")
target_link_libraries(populace PRIVATE
    populace_window populace::project populace::samples populace::threads CLI11::CLI11
    nlohmann_json::nlohmann_json)
