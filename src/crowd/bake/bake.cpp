#include "populace/bake.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/fail.h"
#include "core/limits.h"
#include "crowd/bake/assemble.h"
#include "crowd/bake/bone_bake.h"
#include "crowd/bake/faces.h"
#include "crowd/bake/gait.h"
#include "crowd/bake/lods.h"
#include "crowd/bake/meter.h"
#include "crowd/bake/texture_room.h"
#include "crowd/bake/vertex_bake.h"
#include "crowd/bake/weights.h"
#include "populace/internal/stages.h"

namespace populace {
namespace {

using baking::Subject;

Result<void> check_options(std::span<const Model> characters, const BakeOptions& options) {
    if (characters.empty()) return fail("there is nothing to bake", "give at least one character");
    if (options.tolerance && !(*options.tolerance > 0.0F && std::isfinite(*options.tolerance))) {
        return fail(fmt::format("the tolerance is {} m", *options.tolerance),
                    "give a length above zero, such as 1mm");
    }
    if (!std::has_single_bit(options.texture_width) || options.max_texture_side < 64 ||
        options.max_texture_side > limits::image_side) {
        return fail(fmt::format("--texture-width is {} and --max-texture-side {}",
                                options.texture_width, options.max_texture_side),
                    fmt::format("give a side from 64 to {}, and a power of two as the width",
                                limits::image_side));
    }
    return options.faces ? baking::check_faces(*options.faces, characters) : Result<void>();
}

/// Sets the subject's encoding, and returns how far its joint keys may move a vertex.
Result<float> choose_encoding(Subject& subject, const BakeOptions& options, Executor& executor,
                              Warnings& warnings) {
    const float whole = baking::aim * subject.baked.tolerance;
    subject.baked.encoding = Encoding::vertex;
    if (options.encoding == Encoding::vertex) return whole;
    if (!options.encoding) {
        // Sockets need the keys in either encoding, so only the skin weighs against the frames.
        const auto skin =
            static_cast<double>(4 * layout::entry_words * subject.bound.skin.joints.size());
        if (baking::estimate_frame_bytes(subject, skin, executor) < skin) return whole;
    }
    const Result<float> floor = baking::fit_weights(subject, executor);
    if (!floor) return options.encoding ? floor : whole;
    subject.baked.encoding = Encoding::bone;
    if (subject.morphs_move) {
        warnings.push_back(
            fmt::format("{}: its morphs move less than the tolerance, so they are fixed; "
                        "--encoding vertex keeps them",
                        subject.source.name));
    }
    return whole - *floor;
}

Result<void> bake_animation(std::span<Subject> subjects, const BakeOptions& options,
                            Executor& executor, Warnings& warnings,
                            std::vector<layout::Word>& words) {
    std::vector<float> rooms;
    Stages stages(executor);
    for (Subject& subject : subjects) {
        stages.next("Measuring " + subject.source.name, 0.2, rooms.size(), subjects.size());
        const Result<float> room = choose_encoding(subject, options, executor, warnings);
        POPULACE_TRY(room);
        rooms.push_back(*room);
    }
    const Result<std::vector<baking::Rig>> rigs = baking::build_rigs(subjects, options.sockets);
    POPULACE_TRY(rigs);
    const auto has_frames = [](const Subject& one) {
        return one.baked.encoding == Encoding::vertex;
    };
    const std::size_t framed = std::ranges::count_if(subjects, has_frames);
    for (const baking::Rig& rig : *rigs) {
        stages.next("Baking clips", framed > 0 ? 0.3 : 1.0, &rig - rigs->data(), rigs->size());
        float room = std::numeric_limits<float>::max();
        for (const auto& user : rig.users)
            room = std::min(room, rooms[user.subject - subjects.data()]);
        POPULACE_TRY(baking::bake_rig(rig, room, executor, words));
    }
    std::size_t done = 0;
    for (Subject& subject : subjects) {
        if (!has_frames(subject)) continue;
        stages.next("Baking the frames of " + subject.source.name, 1.0, done++, framed);
        POPULACE_TRY(
            in_file(subject.source.name, baking::bake_frames(subject, options, stages, words)));
    }
    return {};
}

}  // namespace

Result<BakedCrowd> baking::bake_costumes(std::span<const Model> characters,
                                         std::span<const Costume> costumes,
                                         const Wardrobe& wardrobe, Executor& executor,
                                         Warnings& warnings, BakeOptions options) {
    POPULACE_TRY(check_options(characters, options));
    options.texture_width =
        std::min(options.texture_width, std::bit_floor(options.max_texture_side));
    Result<std::vector<Subject>> subjects = prepare_subjects(characters, warnings, options);
    POPULACE_TRY(subjects);
    for (std::size_t s = 0; s < subjects->size(); ++s) {
        (*subjects)[s].roles = costumes[s].meshes;
        (*subjects)[s].baked.bodies = costumes[s].bodies;
    }
    BakedCrowd crowd{.wardrobe = wardrobe};
    crowd.texture_width = options.texture_width;
    Stages stages(executor);
    const double before_lods = options.lods ? 0.4 : 1.0;
    stages.next("Baking", 0.7 * before_lods);
    POPULACE_TRY(bake_animation(*subjects, options, stages, warnings, crowd.animation));
    stages.next("Making the atlas", 0.95 * before_lods);
    POPULACE_TRY(assemble_looks(*subjects, options, executor, warnings, crowd));
    POPULACE_TRY(check_words_fit(crowd.animation.size(), options));
    for (Subject& subject : *subjects) crowd.characters.push_back(std::move(subject.baked));
    POPULACE_TRY(validate(crowd));
    measure_gaits(crowd, stages.next("Measuring walks", before_lods));
    if (options.lods) add_lods(crowd, stages.next("Making levels of detail", 1.0));
    return crowd;
}

Result<BakedCrowd> bake(std::span<const Model> characters, Executor& executor, Warnings& warnings,
                        BakeOptions options) {
    return baking::bake_costumes(characters, std::vector<baking::Costume>(characters.size()), {},
                                 executor, warnings, std::move(options));
}

}  // namespace populace
