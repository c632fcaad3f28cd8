#pragma once

#include "render/crowd_materials.h"
#include "render/crowd_mesh.h"
#include "render/pose_pass.h"
#include "render/targets.h"
#include "render/views.h"

namespace populace::render {

/// Poses and draws a crowd.
class CrowdPass {
public:
    [[nodiscard]] static Result<CrowdPass> create(const BakedCrowd& baked,
                                                  const std::string& defines, bool shadows);

    /// Poses those whom any view of the shot sees.
    [[nodiscard]] Result<void> prepare(Crowd& crowd, const Shot& shot, Executor& executor);

    void draw(const Shot& shot, std::size_t view, Blending blending, FrameReport& report) const;

    [[nodiscard]] Result<Model> freeze(Crowd& crowd, MemberId member, const Targets& targets,
                                       Executor& executor);

private:
    CrowdPass(const BakedCrowd& baked, const PosePass& poses, CrowdMaterials materials);
    [[nodiscard]] Result<void> pose(Crowd& crowd, std::span<const glm::mat4> views,
                                    Executor& executor, const CrowdDetail& detail = {});

    const BakedCrowd* baked_;
    PosePass poses_;
    CrowdMaterials materials_;
    CrowdMesh mesh_;
    DrawList list_;
};

}  // namespace populace::render
