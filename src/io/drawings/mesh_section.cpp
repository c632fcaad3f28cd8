#include <algorithm>
#include <map>

#include "core/maps.h"
#include "io/drawings/drawing_limits.h"
#include "io/drawings/drawings.h"
#include "io/drawings/flat_mesh.h"
#include "io/drawings/section_options.h"
#include "io/findings.h"
#include "populace/model_io.h"
#include "populace/skinner.h"

namespace populace::io {
namespace {

/// Both as shares of the mesh's size.
constexpr double thickest_template = 1e-3;
constexpr double template_weld = 1e-5;

/// The corners of a model's triangles, in threes.
std::vector<glm::dvec3> template_corners(const Model& model) {
    std::vector<glm::dvec3> corners;
    for (const Mesh& mesh : model.meshes) {
        for (const std::uint32_t index : mesh.indices) corners.emplace_back(mesh.positions[index]);
    }
    return corners;
}

/// The mean normal by area, whichever way each triangle faces. Zero if none has area.
glm::dvec3 template_normal(const std::vector<glm::dvec3>& corners) {
    glm::dvec3 sum(0.0);
    for (std::size_t i = 0; i < corners.size(); i += 3) {
        const glm::dvec3 normal =
            glm::cross(corners[i + 1] - corners[i], corners[i + 2] - corners[i]);
        sum += glm::dot(sum, normal) < 0.0 ? -normal : normal;
    }
    return glm::length(sum) > 0.0 ? glm::normalize(sum) : sum;
}

/// Right and up in the plane. They do not depend on which way `normal` faces.
std::pair<glm::dvec3, glm::dvec3> template_axes(const glm::dvec3& normal) {
    const bool horizontal = std::abs(normal.y) > 0.9999;
    const glm::dvec3 wanted = horizontal ? glm::dvec3(0, 0, -1) : glm::dvec3(0, 1, 0);
    const glm::dvec3 up = glm::normalize(wanted - normal * glm::dot(wanted, normal));
    const glm::dvec3 right = glm::cross(up, normal);
    const double lead = std::abs(right.x) > std::abs(right.z) - 1e-4 ? right.x : right.z;
    return {lead < 0.0 ? -right : right, up};
}

/// The model's triangles as seen square on. `weld` becomes the distance that counts as none.
Result<flat::Sheet> sheet_of(const Model& model, double& weld) {
    const std::vector<glm::dvec3> corners = template_corners(model);
    if (corners.size() / 3 > most_drawn_points) {
        return fail(fmt::format("the mesh has {} triangles, and a section may have {}",
                                corners.size() / 3, most_drawn_points),
                    "simplify it");
    }
    const glm::dvec3 normal = template_normal(corners);
    if (normal == glm::dvec3(0.0)) {
        return fail("the mesh has no triangle with area", "fill the section with faces");
    }
    const auto [right, up] = template_axes(normal);
    flat::Sheet sheet;
    flat::Bounds bounds;
    flat::Bounds depths;
    double rounding = 0.0;
    for (const glm::dvec3& corner : corners) {
        bounds.add(sheet.points.emplace_back(glm::dot(corner, right), glm::dot(corner, up)));
        depths.add(glm::dvec2(glm::dot(corner, normal)));
        rounding = std::max(rounding, 0x1p-22 * glm::length(corner));
    }
    if (depths.longest() > thickest_template * bounds.longest() + rounding) {
        return fail(
            fmt::format("the mesh is not flat: it is {:.3g} m thick and {:.3g} m across, as "
                        "seen along its mean normal",
                        depths.longest(), bounds.longest()),
            "keep only the faces of the cross-section, or choose them with FILE#NAME");
    }
    weld = std::max(template_weld * bounds.longest(), rounding);
    for (const Mesh& mesh : model.meshes) {
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            const auto first = static_cast<std::uint32_t>(3 * sheet.triangles.size());
            sheet.triangles.push_back({{first, first + 1, first + 2}, mesh.material});
        }
    }
    return sheet;
}

Material without_maps(Material material, Findings& findings) {
    for (const MapSlot& slot : map_slots) {
        if (material.*slot.map) {
            findings.add("a section's materials keep their colours, but not their maps",
                         material.name);
        }
        (material.*slot.map).reset();
    }
    return material;
}

Result<Section> template_section(const Model& source, const ReadSectionOptions& options,
                                 Findings& findings) {
    const Result<Model> model = freeze(source, {});
    POPULACE_TRY(model);
    double weld = 0.0;
    Result<flat::Sheet> sheet = sheet_of(*model, weld);
    POPULACE_TRY(sheet);
    const Result<std::vector<flat::OwnedLine>> borders = flat::mend_and_trace(*sheet, weld);
    POPULACE_TRY(borders);
    flat::Bounds bounds;
    std::map<std::uint32_t, std::uint32_t> materials;
    for (const flat::OwnedLine& border : *borders) {
        bounds.add(border.points);
        for (const std::uint32_t material : border.owners) materials[material] = 0;
    }
    const Result<double> scale = scale_for(bounds.size(), options);
    POPULACE_TRY(scale);

    Section section;
    for (auto& [material, index] : materials) {
        index = static_cast<std::uint32_t>(section.materials.size());
        section.materials.push_back(without_maps(model->materials[material], findings));
    }
    for (const Mesh& mesh : model->meshes) {
        if (!mesh.colors.empty()) findings.add("a section has no vertex colours", mesh.name);
    }
    for (const flat::OwnedLine& border : *borders) {
        Outline& outline = section.outlines.emplace_back();
        outline.name = fmt::format("outline {}", section.outlines.size());
        for (const glm::dvec2 point : border.points) outline.points.emplace_back(point * *scale);
        for (const std::uint32_t owner : border.owners)
            outline.materials.push_back(materials[owner]);
    }
    for (const flat::Triangle& triangle : sheet->triangles) {
        for (const std::uint32_t corner : triangle.corners) {
            section.caps.emplace_back(sheet->points[corner] * *scale);
        }
    }
    return section;
}

}  // namespace

Result<Section> mesh_section(const std::filesystem::path& path, Warnings& warnings,
                             const ReadSectionOptions& options) {
    const Result<Model> model = read_model(path, warnings);
    POPULACE_TRY(model);
    Findings findings;
    Result<Section> section = template_section(*model, options, findings);
    findings.report(path, warnings);
    if (!section) section.error().file = path.string();
    return section;
}

}  // namespace populace::io
