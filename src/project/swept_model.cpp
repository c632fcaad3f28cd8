#include "project/swept_model.h"

#include "core/fail.h"
#include "core/names.h"
#include "geometry/join.h"
#include "io/select.h"

namespace populace::project {

void SweptModel::use_materials(const Model& looks) {
    materials_ = adopt_materials(looks, model_);
}

Result<void> SweptModel::add(const std::string& name, Sweeper& sweeper, const SweepPlan& plan,
                             bool uvs, bool tangents, Executor& executor) {
    Mesh whole;
    whole.positions.resize(plan.vertex_count);
    whole.normals.resize(plan.vertex_count);
    whole.uvs.resize(uvs ? 1 : 0, std::vector<glm::vec2>(uvs ? plan.vertex_count : 0));
    whole.tangents.resize(tangents ? plan.vertex_count : 0);
    std::vector<std::uint32_t> indices(plan.index_count);
    POPULACE_TRY(
        sweeper.write({whole.positions, whole.normals, uvs ? whole.uvs[0] : std::span<glm::vec2>(),
                       whole.tangents, indices},
                      executor));

    const auto root = static_cast<std::uint32_t>(model_.nodes.size());
    model_.nodes.push_back({name, none, {plan.origin}});
    const bool chunked = plan.ranges.back().chunk > 0;
    std::vector<std::uint32_t> sources;
    for (const SweepRange& range : plan.ranges) {
        if (chunked && model_.nodes.size() == root + 1 + range.chunk)
            model_.nodes.push_back({fmt::format("{}_{}", name, range.chunk), root});
        const std::span own = std::span(indices).subspan(range.first_index, range.index_count);
        for (std::uint32_t& index : own) index += range.first_vertex;
        Mesh& mesh = model_.meshes.emplace_back(cut_out(whole, own, sources));
        mesh.node = static_cast<std::uint32_t>(model_.nodes.size() - 1);
        mesh.name = model_.nodes.back().name;
        mesh.material =
            range.role == SweepRole::surface ? materials_[range.material] : materials_.back();
    }
    return {};
}

std::size_t SweptModel::add_prop(Model prop) {
    const auto node = static_cast<std::uint32_t>(model_.nodes.size());
    model_.nodes.push_back({unique_name(prop.name, names_of(model_.nodes))});
    const std::vector<std::uint32_t> materials = adopt_materials(prop, model_);
    for (Mesh& mesh : prop.meshes) {
        mesh.node = node;
        mesh.name = prop.name;
        mesh.material = materials[mesh.material];
        model_.meshes.push_back(std::move(mesh));
    }
    props_.push_back({node});
    return props_.size() - 1;
}

void SweptModel::place_prop(std::size_t prop, const glm::dvec3& origin,
                            std::span<const Transform> places) {
    io::Copies& copies = props_[prop];
    glm::vec3& anchor = model_.nodes[copies.node].rest.translation;
    if (copies.places.empty()) anchor = origin;
    for (Transform place : places) {
        place.translation += glm::vec3(origin - glm::dvec3(anchor));
        copies.places.push_back(place);
    }
}

Model SweptModel::take() {
    for (const io::Copies& copies : props_) {
        std::vector<Mesh> meshes;
        const auto is_its = [&](const Mesh& mesh) { return mesh.node == copies.node; };
        std::ranges::copy_if(model_.meshes, std::back_inserter(meshes), is_its);
        std::erase_if(model_.meshes, is_its);
        for (const Transform& place : copies.places) {
            for (const Mesh& mesh : meshes)
                model_.meshes.emplace_back(mesh).node = model_.nodes.size();
            model_.nodes.push_back({{}, copies.node, place});
        }
    }
    return std::move(model_);
}

Result<io::PlannedFile> SweptModel::encode(const std::filesystem::path& path) {
    // A prop that stands nowhere would show at the origin.
    for (const io::Copies& copies : props_) {
        if (copies.places.empty())
            std::erase_if(model_.meshes,
                          [&](const Mesh& mesh) { return mesh.node == copies.node; });
    }
    std::erase_if(props_, [](const io::Copies& copies) { return copies.places.empty(); });
    io::drop_unused_materials(model_);
    io::drop_unused_images(model_);
    return io::encode_model(model_, path, {}, props_).map([&](std::vector<std::byte>&& bytes) {
        return io::PlannedFile{path, std::move(bytes)};
    });
}

}  // namespace populace::project
