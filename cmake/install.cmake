# Installs the libraries with a CMake package and populace.pc, all of which may then be moved.
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/populace)

# Makes a component of the package from the named libraries.
function(populace_component name)
    list(TRANSFORM ARGN PREPEND populace_ OUTPUT_VARIABLE targets)
    install(TARGETS ${targets} EXPORT ${name})
    install(EXPORT ${name} NAMESPACE populace:: FILE ${name}_targets.cmake
            DESTINATION ${package_folder})
endfunction()

populace_component(c c)
if(POPULACE_STANDALONE)
    install(FILES include/populace/populace.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/populace)
    install(DIRECTORY include/populace/c DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/populace)
else()
    populace_component(runtime runtime)
    install(DIRECTORY include/populace TYPE INCLUDE PATTERN internal EXCLUDE)
    install(FILES cmake/runtime_packages.cmake DESTINATION ${package_folder})
endif()
if(POPULACE_TOOLS)
    populace_component(tools threads bake io render project)
    install(FILES cmake/tool_packages.cmake DESTINATION ${package_folder})
    install(TARGETS populace)
endif()
install(DIRECTORY schemas DESTINATION ${CMAKE_INSTALL_DATADIR}/populace)
install(FILES shaders/playback.glsl shaders/foliage.glsl shaders/pose.frag shaders/crowd.vert
              shaders/crowd_varyings.glsl
        DESTINATION ${CMAKE_INSTALL_DATADIR}/populace/shaders)
install(FILES LICENSE TYPE DOC)

write_basic_package_version_file(populace-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/populace-config.cmake ${PROJECT_BINARY_DIR}/populace-config-version.cmake
        DESTINATION ${package_folder})

foreach(folder INCLUDEDIR DATADIR)
    file(RELATIVE_PATH to_${folder} ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
         ${CMAKE_INSTALL_FULL_${folder}})
endforeach()
configure_file(cmake/populace.pc.in populace.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/populace.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(POPULACE_TOOLS AND PROJECT_IS_TOP_LEVEL)
    include(${CMAKE_CURRENT_LIST_DIR}/package.cmake)
endif()
