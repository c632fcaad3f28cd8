# find_package(populace [COMPONENTS c|runtime|tools]). Each component includes those before it.
#   c        populace::c, which needs no other package
#   runtime  populace::runtime; the default
#   tools    populace::threads, bake, io, render and project

set(_populace_wanted ${populace_FIND_COMPONENTS})
if(NOT _populace_wanted)
    set(_populace_wanted runtime)
endif()
foreach(_populace_component IN LISTS _populace_wanted)
    if(EXISTS ${CMAKE_CURRENT_LIST_DIR}/${_populace_component}_targets.cmake)
        set(populace_${_populace_component}_FOUND TRUE)
    elseif(populace_FIND_REQUIRED_${_populace_component} OR NOT populace_FIND_COMPONENTS)
        set(populace_FOUND FALSE)
        set(populace_NOT_FOUND_MESSAGE "This copy lacks the component '${_populace_component}'. \
A whole one has c, runtime and tools; a standalone one has only c.")
        return()
    endif()
endforeach()

include(${CMAKE_CURRENT_LIST_DIR}/c_targets.cmake)
if(populace_runtime_FOUND OR populace_tools_FOUND)
    include(${CMAKE_CURRENT_LIST_DIR}/runtime_packages.cmake)
    include(${CMAKE_CURRENT_LIST_DIR}/runtime_targets.cmake)
endif()
if(populace_tools_FOUND)
    enable_language(C)  # Some of their packages test the C compiler.
    include(${CMAKE_CURRENT_LIST_DIR}/tool_packages.cmake)
    include(${CMAKE_CURRENT_LIST_DIR}/tools_targets.cmake)
endif()
