find_package(PkgConfig REQUIRED)
find_package(glfw3 CONFIG REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

populace_sources(sources .)
add_library(populace_window STATIC ${sources})
populace_defaults(populace_window)
target_link_libraries(populace_window
    PUBLIC populace::edit
    PRIVATE populace::samples PkgConfig::imgui glfw PkgConfig::epoxy ${CMAKE_DL_LIBS})
