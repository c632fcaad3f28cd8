#include "render/field_pass.h"

#include <algorithm>

#include "core/fail.h"
#include "core/sort_unique.h"
#include "foliage/cull.h"
#include "foliage/reach.h"
#include "geometry/frustum.h"
#include "render/textures.h"

namespace populace::render {
namespace {

/// Plants with this many triangles are worth culling, and giving a level, one by one.
constexpr std::uint32_t heavy_triangles = 32;

Result<void> check_species(const Field& field, std::span<const PlantMesh> meshes) {
    const auto is_whole = [](const PlantMesh& mesh) {
        return !mesh.levels.empty() && std::ranges::all_of(mesh.surfaces, [&](const auto& surface) {
            return surface.levels.size() == mesh.levels.size();
        });
    };
    const auto count = static_cast<std::size_t>(std::ranges::count_if(meshes, is_whole));
    if (count == meshes.size() && count == field.setup().species.size()) return {};
    return fail(fmt::format("the field has {} species, and the renderer has meshes for {}",
                            field.setup().species.size(), count),
                "create the renderer with the result of make_plant_mesh for each");
}

}  // namespace

GLuint upload_plant(const PlantMesh& mesh) {
    const GLuint array = make_mesh_array(mesh.indices, mesh.vertices);
    add_floats<PlantVertex>(2, 3, offsetof(PlantVertex, position));
    add_floats<PlantVertex>(3, 3, offsetof(PlantVertex, normal));
    add_floats<PlantVertex>(4, 2, offsetof(PlantVertex, uv));
    add_floats<PlantVertex>(5, 3, offsetof(PlantVertex, color));
    add_floats<PlantVertex>(6, 3, offsetof(PlantVertex, wind));
    add_floats<PlantVertex>(7, 3, offsetof(PlantVertex, pivot));
    add_floats<PlantVertex>(8, 3, offsetof(PlantVertex, spread));
    add_floats<PlantVertex>(9, 3, offsetof(PlantVertex, grow_from));
    hand_over_buffers();
    return array;
}

void set_species(const Program& program, const Species& species, const Thinning& thinning) {
    program.set("u_thinning", glm::vec3(thinning.from, thinning.until, thinning.density));
    program.set("u_bounds_min", species.bounds.min);
    program.set("u_bounds_max", species.bounds.max);
    program.set("u_species", glm::vec4(species.sink, species.color_variation, species.ground_blend,
                                       species.sway));
}

Result<FieldPass> FieldPass::create(const Scene& scene, const RendererOptions& options,
                                    bool multisampled, Programs& programs) {
    POPULACE_TRY(check_species(*scene.field, scene.plants));
    FieldPass pass;
    pass.field_ = scene.field;
    pass.meshes_ = scene.plants;
    pass.quality_ = options.foliage;
    pass.multisampled_ = multisampled;
    pass.starts_buffer_ = make_buffer(GL_ARRAY_BUFFER);
    if (options.multi_draw && has_multi_draw())
        pass.indirect_ = make_buffer(GL_DRAW_INDIRECT_BUFFER);
    const std::string tier = define("GROUND_BLEND", options.foliage >= FoliageQuality::medium) +
                             define("COVERAGE", multisampled);
    for (const PlantMesh& mesh : scene.plants) {
        Kind& kind = pass.kinds_.emplace_back(Kind{upload_plant(mesh)});
        for (const PlantSurface& surface : mesh.surfaces) {
            Look& look = kind.looks.emplace_back();
            for (const bool depth : {false, true}) {
                const bool holes = surface.alpha_cutoff > 0.0F;
                const Result<Program> program = programs.link(
                    "plant.vert", "plant.frag",
                    tier + define("DEPTH_ONLY", depth) + define("MASK", holes) +
                        define("BASE_COLOR_MAP", !surface.mips.empty() && (holes || !depth)));
                POPULACE_TRY(program);
                look.programs[depth ? 1 : 0] = *program;
            }
            if (surface.mips.empty()) continue;
            const Result<GLuint> texture =
                upload_mips(surface.mips, {.wrap_u = surface.wrap_u, .wrap_v = surface.wrap_v});
            POPULACE_TRY(texture);
            look.texture = *texture;
        }
    }
    return pass;
}

void FieldPass::release() {
    for (const Kind& kind : kinds_) {
        glDeleteVertexArrays(1, &kind.vertex_array);
        for (const Look& look : kind.looks) glDeleteTextures(1, &look.texture);
    }
    for (const GLuint buffer : {starts_buffer_, indirect_}) glDeleteBuffers(1, &buffer);
    pool_.release();
    ground_.release();
}

Result<void> FieldPass::prepare(const Shot& shot, StillPass& stills, CoverMap& cover) {
    POPULACE_TRY(check_species(*field_, meshes_));
    tier_ = Tier::of(quality_);
    tier_.detail *= shot.haste.plant_reach;
    tier_.coarseness *= shot.haste.coarseness;
    cells_.clear();
    for (std::size_t view = 0; view < shot.view_count; ++view) {
        std::vector<PlantRange>& ranges = ranges_[view];
        ranges.clear();
        if (tier_.detail == 0.0F || (view > 0 && quality_ != FoliageQuality::high)) continue;
        foliage::cull(*field_,
                      {shot.camera.origin, shot.views[view].to_clip, shot.camera.eye, true,
                       tier_.detail, tier_.density},
                      shot.views[view].texel, ranges);
        std::ranges::sort(ranges, {}, [](const PlantRange& range) {
            return std::tuple(range.species, range.cell, range.first);
        });
        for (const PlantRange& range : ranges) cells_.push_back(range.cell);
    }
    sort_unique(cells_);
    POPULACE_TRY(pool_.require(*field_, cells_));
    if (!shot.haste.keep_maps || cover.revision() == 0)
        cover.update(*field_, meshes_, Tier::of(quality_));
    if (quality_ >= FoliageQuality::medium) ground_.update(shot, stills, cover);
    return {};
}

glm::vec2 FieldPass::pixel_of(const Shot& shot, std::size_t view) const {
    return {shot.pixel_angle * tier_.coarseness * (view == 0 ? 1.0F : 1.5F),
            shot.views[view].texel};
}

void FieldPass::add_runs(const Shot& shot, std::size_t view, const PlantRange& range) {
    const PlantMesh& mesh = meshes_[range.species];
    const CellView cell = field_->cell(range.cell);
    const glm::vec3 corner(cell.origin - shot.camera.origin);
    const glm::vec2 pixel = pixel_of(shot, view);
    const auto level_for = [&](float distance, float scale) {
        return mesh.level_at(std::max(distance * pixel.x, pixel.y) / scale);
    };
    const std::uint32_t first = pool_.first(range.cell) + range.first;
    const std::uint32_t finest = level_for(range.distance, pool_.largest(range.cell));
    if (indirect_ == 0 || mesh.triangles(finest) < heavy_triangles) {
        runs_.push_back({{corner, first}, range.count, finest, range.distance});
        return;
    }
    const Species& species = field_->setup().species[range.species];
    const Thinning thinning = Thinning::of(species, tier_.detail, tier_.density);
    const Frustum frustum(shot.views[view].to_clip);
    const float reach = foliage::reach_of(species);
    for (std::uint32_t i = 0; i < range.count; ++i) {
        const Plant& plant = cell.plants[range.first + i];
        const glm::vec3 root = corner + plant.offset();
        if (!frustum.touches({root, reach * plant.scale()})) continue;
        const float distance = glm::distance(root, shot.camera.eye);
        if (thinning.growth(plant, distance) == 0.0F) continue;
        const std::uint32_t level = level_for(distance, plant.scale());
        Run* last = runs_.empty() || i == 0 ? nullptr : &runs_.back();
        if (last != nullptr && last->level == level && last->start.cell == corner &&
            last->start.first + last->count == first + i) {
            ++last->count;
        } else {
            runs_.push_back({{corner, first + i}, 1, level, distance});
        }
    }
}

void FieldPass::submit(const PlantSurface& surface, FrameReport& report) {
    commands_.clear();
    for (std::uint32_t r = 0; r < runs_.size(); ++r) {
        const IndexRange& range = surface.levels[runs_[r].level];
        if (range.count > 0) commands_.push_back({range.count, runs_[r].count, range.first, 0, r});
        report.triangles += std::uint64_t{range.count} / 3 * runs_[r].count;
    }
    // A divisor that no count reaches holds an attribute still, at a command's first instance.
    const auto start_at = [&](std::size_t run) {
        glBindBuffer(GL_ARRAY_BUFFER, starts_buffer_);
        add_floats<Start>(0, 3, run * sizeof(Start));
        glEnableVertexAttribArray(1);
        glVertexAttribIPointer(1, 1, GL_UNSIGNED_INT, sizeof(Start),
                               offset_of(run * sizeof(Start) + offsetof(Start, first)));
        for (const GLuint location : {0, 1}) glVertexAttribDivisor(location, 1U << 28U);
    };
    if (indirect_ != 0 && !commands_.empty()) {
        start_at(0);
        glBindBuffer(GL_DRAW_INDIRECT_BUFFER, indirect_);
        fill_buffer(GL_DRAW_INDIRECT_BUFFER, commands_, GL_STREAM_DRAW);
        glMultiDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT, nullptr,
                                    static_cast<GLsizei>(commands_.size()), 0);
        ++report.draw_calls;
        return;
    }
    for (const Command& command : commands_) {
        start_at(command.first_instance);
        glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(command.index_count),
                                GL_UNSIGNED_INT, offset_of(4 * std::size_t{command.first_index}),
                                static_cast<GLsizei>(command.instance_count));
        ++report.draw_calls;
    }
}

void FieldPass::draw_species(const Shot& shot, std::size_t view, std::uint32_t index,
                             const CoverMap& cover, FrameReport& report) {
    // Nearest first, so that the depth test spares most leaves their shading.
    if (view == 0) std::ranges::stable_sort(runs_, {}, &Run::distance);
    starts_.clear();
    for (const Run& run : runs_) {
        starts_.push_back(run.start);
        report.plants += run.count;
    }
    glBindVertexArray(kinds_[index].vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, starts_buffer_);
    fill_buffer(GL_ARRAY_BUFFER, starts_, GL_STREAM_DRAW);

    const Species& species = field_->setup().species[index];
    const Thinning thinning = Thinning::of(species, tier_.detail, tier_.density);
    for (std::size_t s = 0; s < meshes_[index].surfaces.size(); ++s) {
        const PlantSurface& surface = meshes_[index].surfaces[s];
        const Look& look = kinds_[index].looks[s];
        const Program& program = look.programs[view == 0 ? 0 : 1];
        program.use();
        shot.set(program, view);
        cover.set(program, shot.camera.origin);
        ground_.set(program, shot.camera.origin);
        program.set("u_pixel", pixel_of(shot, view));
        set_species(program, species, thinning);
        program.set("u_alpha_cutoff", surface.alpha_cutoff);
        program.set("u_emissive", surface.emissive);
        bind_texture(Unit::base_color_map, look.texture);
        surface.double_sided ? glDisable(GL_CULL_FACE) : glEnable(GL_CULL_FACE);
        const bool coverage = view == 0 && multisampled_ && surface.alpha_cutoff > 0.0F;
        if (coverage) glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE);
        submit(surface, report);
        glDisable(GL_SAMPLE_ALPHA_TO_COVERAGE);
    }
}

void FieldPass::draw(const Shot& shot, std::size_t view, const CoverMap& cover,
                     FrameReport& report) {
    const std::vector<PlantRange>& ranges = ranges_[view];
    for (std::size_t r = 0; r < ranges.size() && !shot.abandoned();) {
        const std::uint32_t species = ranges[r].species;
        runs_.clear();
        for (; r < ranges.size() && ranges[r].species == species; ++r)
            add_runs(shot, view, ranges[r]);
        if (!runs_.empty()) draw_species(shot, view, species, cover, report);
    }
}

}  // namespace populace::render
