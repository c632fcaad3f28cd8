#include <cmath>

#include "core/random.h"
#include "foliage/bake/clump.h"
#include "geometry/join.h"
#include "geometry/mesh_edit.h"
#include "populace/planting.h"

namespace populace {

Model make_clump(Model plant, const Species& species) {
    if (species.clump <= 1) return plant;
    // A sunflower's spiral fills a disc evenly for any count.
    constexpr float golden_angle = 2.399963F;
    std::vector<glm::mat4> places;
    for (std::uint32_t i = 0; i < species.clump; ++i) {
        Random random(species.clump, i);
        const float angle = golden_angle * static_cast<float>(i) + random.between(-0.3F, 0.3F);
        const float reach =
            species.clump_radius * std::sqrt((static_cast<float>(i) + random.between(0.2F, 0.8F)) /
                                             static_cast<float>(species.clump));
        const glm::quat turn = glm::angleAxis(
            random.between(0, species.heading.max - species.heading.min), glm::vec3(0, 1, 0));
        const float spread =
            (species.scale.max - species.scale.min) / (species.scale.max + species.scale.min);
        places.push_back(Transform{reach * glm::vec3(std::cos(angle), 0, std::sin(angle)), turn,
                                   glm::vec3(1.0F + random.between(-spread, spread))}
                             .matrix());
    }
    for (Mesh& mesh : plant.meshes) {
        std::vector<Mesh> copies(places.size(), mesh);
        std::vector<const Mesh*> members;
        for (std::size_t i = 0; i < places.size(); ++i) {
            transform_mesh(places[i], copies[i]);
            members.push_back(&copies[i]);
        }
        mesh = join_meshes(members);
        mesh.name = copies[0].name;
        mesh.node = copies[0].node;
        mesh.material = copies[0].material;
    }
    return plant;
}

}  // namespace populace
