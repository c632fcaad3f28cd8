find_path(TINYGLTF_INCLUDE_DIR tiny_gltf.h REQUIRED)

populace_library(io . child gltf foreign wardrobe drawings surveys foliage heights world engines)
foreach(name wardrobe world)
    populace_embed(populace_io ${PROJECT_SOURCE_DIR}/schemas/${name}.schema.json ${name}_schema.inc)
endforeach()
foreach(file shaders/playback.glsl shaders/foliage.glsl integrations/godot/maps.gdshaderinc
        integrations/godot/plant.gdshader integrations/godot/crowd.gdshader
        integrations/godot/plants.gd)
    get_filename_component(name ${file} NAME)
    populace_embed(populace_io ${PROJECT_SOURCE_DIR}/${file} ${name}.inc)
endforeach()
target_link_libraries(populace_io
    PUBLIC populace::runtime
    PRIVATE assimp::assimp draco::draco meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json
            pugixml::pugixml PkgConfig::clipper PkgConfig::codecs PkgConfig::rapidjson PkgConfig::stb
            PkgConfig::utf8proc tinyexr::tinyexr)

# gltf/tiny_gltf.cpp compiles tinygltf as a bare parser. Its default allocator is a global.
target_include_directories(populace_io SYSTEM PRIVATE ${TINYGLTF_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
target_compile_definitions(populace_io PRIVATE
    TINYGLTF_NO_FS TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE TINYGLTF_USE_CPP14
    TINYGLTF_USE_RAPIDJSON TINYGLTF_USE_RAPIDJSON_CRTALLOCATOR TINYGLTF_NO_INCLUDE_RAPIDJSON)
# RapidJSON 1.1 has a member that nothing uses, and that Clang would refuse.
if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
    set_source_files_properties(gltf/tiny_gltf.cpp PROPERTIES COMPILE_OPTIONS
        "-fdelayed-template-parsing;-Wno-unknown-warning-option;-Wno-delayed-template-parsing-in-cxx20")
endif()
