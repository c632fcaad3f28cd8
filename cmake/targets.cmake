# With CMAKE_UNITY_BUILD, each folder of a target is compiled as one unit. Files that include
# themselves for Highway, or hold a library's implementation, stay apart.
function(populace_group_by_folder target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        file(STRINGS ${source} alone REGEX "^#define (HWY_TARGET_INCLUDE|.*_IMPLEMENTATION)")
        if(NOT alone)
            get_filename_component(folder ${source}/.. ABSOLUTE)
            file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${folder})
            string(MAKE_C_IDENTIFIER ${folder} group)
            set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
        else()
            set_source_files_properties(${source} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
        endif()
    endforeach()
endfunction()

# Gives a target the project's language level and warnings. Its users need that level too, unless
# PRIVATE follows.
function(populace_defaults target)
    populace_group_by_folder(${target})
    set(scopes ${ARGN} PUBLIC)
    list(GET scopes 0 scope)
    target_compile_features(${target} ${scope} cxx_std_20)
    if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
        # A fused multiply-add rounds differently, and not every processor has one.
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
            $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>
            -Wno-error=invalid-pch -ffp-contract=off -fno-math-errno
            $<$<BOOL:${POPULACE_WERROR}>:-Werror>)
        # Clang blames callers of std::stable_sort for what libstdc++ 12 uses inside it.
        target_compile_options(${target} PRIVATE
            $<$<COMPILE_LANG_AND_ID:CXX,Clang>:-Wno-deprecated-declarations>)
    endif()
endfunction()

# Makes a target that precompiles the usual headers, and those that follow its name. It must
# define no macro that those which reuse it lack.
function(populace_headers target)
    file(CONFIGURE OUTPUT ${target}.cpp CONTENT "")
    add_library(${target} OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp)
    populace_defaults(${target})
    target_link_libraries(${target} PRIVATE glm::glm tl::expected fmt::fmt)
    target_precompile_headers(${target} PRIVATE
        <filesystem> <fmt/format.h> <glm/gtc/quaternion.hpp> <tl/expected.hpp> ${ARGN})
endfunction()

function(populace_reuse_headers target headers)
    if(TARGET ${headers})
        target_precompile_headers(${target} REUSE_FROM ${headers})
    endif()
endfunction()

# Lists the sources that lie directly in the given folders.
function(populace_sources out)
    list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
    file(GLOB sources CONFIGURE_DEPENDS ${patterns})
    set(${out} ${sources} PARENT_SCOPE)
endfunction()

# Makes the static library populace::<name> from the given folders.
function(populace_library name)
    populace_sources(sources ${ARGN})
    add_library(populace_${name} STATIC ${sources})
    add_library(populace::${name} ALIAS populace_${name})
    populace_defaults(populace_${name})
    populace_reuse_headers(populace_${name} populace_headers)
    set_target_properties(populace_${name} PROPERTIES
        POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden EXPORT_NAME ${name})
    target_include_directories(populace_${name}
        PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
               $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
        PRIVATE ${PROJECT_SOURCE_DIR}/src)
endfunction()

# Lets the target's sources include a text file as a string literal, under `name`.
function(populace_embed target file name)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} text)
    file(CONFIGURE OUTPUT generated/${name} CONTENT "R\"text(@text@)text\"\n" @ONLY)
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
endfunction()
