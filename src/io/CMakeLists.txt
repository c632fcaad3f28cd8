find_package(assimp CONFIG REQUIRED GLOBAL)
find_package(draco CONFIG REQUIRED GLOBAL)
find_package(pugixml CONFIG REQUIRED GLOBAL)
find_package(tinyexr CONFIG REQUIRED GLOBAL)
pkg_check_modules(clipper REQUIRED IMPORTED_TARGET GLOBAL polyclipping)
find_path(TINYGLTF_INCLUDE_DIR tiny_gltf.h REQUIRED)
pkg_check_modules(rapidjson REQUIRED IMPORTED_TARGET GLOBAL RapidJSON)
pkg_check_modules(codecs REQUIRED IMPORTED_TARGET GLOBAL spng libwebp libwebpmux libwebpdemux)

populace_library(io . gltf foreign wardrobe drawings surveys foliage heights world)
foreach(name wardrobe world)
    populace_embed(populace_io ${PROJECT_SOURCE_DIR}/schemas/${name}.schema.json ${name}_schema.inc)
endforeach()
target_link_libraries(populace_io
    PUBLIC populace::runtime
    PRIVATE assimp::assimp draco::draco meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json
            pugixml::pugixml PkgConfig::clipper PkgConfig::codecs PkgConfig::rapidjson PkgConfig::stb
            tinyexr::tinyexr)

# gltf/tiny_gltf.cpp compiles tinygltf as a bare parser. Its default allocator is a global.
target_include_directories(populace_io SYSTEM PRIVATE ${TINYGLTF_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
target_compile_definitions(populace_io PRIVATE
    TINYGLTF_NO_FS TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE TINYGLTF_USE_CPP14
    TINYGLTF_USE_RAPIDJSON TINYGLTF_USE_RAPIDJSON_CRTALLOCATOR TINYGLTF_NO_INCLUDE_RAPIDJSON)
