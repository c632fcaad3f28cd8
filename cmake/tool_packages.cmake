# What the libraries besides the runtime need. The installed package reads this too.
find_package(Threads REQUIRED GLOBAL)
foreach(package assimp draco embree meshoptimizer nlohmann_json pugixml TBB tinyexr)
    find_package(${package} CONFIG REQUIRED GLOBAL)
endforeach()

find_package(PkgConfig REQUIRED)
pkg_check_modules(clipper REQUIRED IMPORTED_TARGET GLOBAL polyclipping)
pkg_check_modules(codecs REQUIRED IMPORTED_TARGET GLOBAL
                  spng libwebp libwebpmux libwebpdemux zlib)
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET GLOBAL epoxy)
pkg_check_modules(glu REQUIRED IMPORTED_TARGET GLOBAL glu)
pkg_check_modules(rapidjson REQUIRED IMPORTED_TARGET GLOBAL RapidJSON)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)
