#include "render/crowd_pass.h"

#include <algorithm>

#include "core/fail.h"
#include "crowd/freeze.h"
#include "render/capture.h"

namespace populace::render {

Result<CrowdPass> CrowdPass::create(const BakedCrowd& baked, const std::string& defines,
                                    bool shadows) {
    const Result<PosePass> poses = PosePass::create(baked);
    POPULACE_TRY(poses);
    Result<CrowdMaterials> materials = CrowdMaterials::create(baked, defines, shadows);
    POPULACE_TRY(materials);
    return CrowdPass(baked, *poses, std::move(*materials));
}

CrowdPass::CrowdPass(const BakedCrowd& baked, const PosePass& poses, CrowdMaterials materials)
    : baked_(&baked), poses_(poses), materials_(std::move(materials)), mesh_(baked) {}

Result<void> CrowdPass::pose(Crowd& crowd, std::span<const glm::mat4> views, Executor& executor,
                             const CrowdDetail& detail) {
    if (&crowd.baked() != baked_) {
        return fail("the crowd was not created from this renderer's baked crowd",
                    "pass the same BakedCrowd to Crowd::create and Renderer::create");
    }
    POPULACE_TRY(crowd.collect(views, list_, executor, detail));
    mesh_.upload(list_);
    return poses_.run(list_);
}

Result<void> CrowdPass::prepare(Crowd& crowd, const Shot& shot, Executor& executor) {
    std::array<glm::mat4, 1 + cascade_count> views{};
    std::ranges::transform(shot.views, views.begin(), &View::to_clip);
    CrowdDetail detail;
    if (shot.lod_tolerance > 0.0F) {
        detail = {shot.camera.eye, shot.pixel_angle, shot.lod_tolerance * shot.haste.coarseness};
        for (std::size_t view = 1; view < shot.view_count; ++view)
            detail.shadow_texels[view - 1] = shot.views[view].texel;
    }
    return pose(crowd, std::span(views).first(shot.view_count), executor, detail);
}

void CrowdPass::draw(const Shot& shot, std::size_t view, Blending blending,
                     FrameReport& report) const {
    const std::vector<Draw>& draws = list_.draws;
    report.members = static_cast<std::uint32_t>(list_.instances.size());
    for (std::size_t first = 0, end = 0; first < draws.size(); first = end) {
        const Draw& draw = draws[first];
        std::uint64_t triangles = 0;
        for (; end < draws.size() && draws[end].view == draw.view &&
               draws[end].material == draw.material;
             ++end) {
            triangles += std::uint64_t{draws[end].index_count} / 3 * draws[end].instance_count;
        }
        if (draw.view != view || blending_of(baked_->materials[draw.material]) != blending)
            continue;
        shot.set(materials_.use(draw.material, view == 0 ? Pass::color : Pass::depth), view);
        report.draw_calls += mesh_.submit(list_, first, end - first);
        report.triangles += triangles;
    }
}

Result<Model> CrowdPass::freeze(Crowd& crowd, MemberId member, const Targets& targets,
                                Executor& executor) {
    const Result<Member> found = crowd.get(member);
    POPULACE_TRY(found);
    const glm::mat4 sees_everything(0.0F);
    POPULACE_TRY(pose(crowd, {&sees_everything, 1}, executor));
    const auto place = std::find_if(list_.order.begin(), list_.order.end(), [&](DrawEntry entry) {
        return list_.slots[entry.instance] == member.slot;
    });
    const Result<std::vector<PosedVertex>> posed = capture_vertices(
        *baked_, mesh_, static_cast<std::size_t>(place - list_.order.begin()), targets);
    POPULACE_TRY(posed);
    const Character& who = baked_->characters[found->character];
    Outfit outfit;
    if (!who.bodies.empty()) POPULACE_TRY(crowd.get_outfit(member, outfit));
    return frozen_character(*baked_, who, outfit, *posed);
}

}  // namespace populace::render
