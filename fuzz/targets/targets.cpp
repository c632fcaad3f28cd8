#include "targets/targets.h"

#include <array>

namespace populace::fuzz {

std::span<const Target> targets() {
    static constexpr std::array all{
        Target{"gltf", run_gltf},       Target{"fbx", run_fbx},
        Target{"collada", run_collada}, Target{"image", run_image},
        Target{"svg", run_svg},         Target{"table", run_table},
        Target{"track", run_track},     Target{"document", run_document},
        Target{"flag", run_flag},       Target{"crowd", run_crowd},
        Target{"field", run_field},     Target{"map", run_map}};
    return all;
}

}  // namespace populace::fuzz
