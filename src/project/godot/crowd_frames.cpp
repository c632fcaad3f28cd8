#include "project/godot/crowd_frames.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "core/fail.h"
#include "core/limits.h"
#include "core/sort_unique.h"
#include "crowd/bake/frame_fit.h"
#include "crowd/bake/vertex_bake.h"
#include "project/exports/revive.h"
#include "project/exports/troupe.h"

namespace populace::project {
namespace {

using layout::Word;

std::size_t words_of_frames(const Word* clip) {
    const std::size_t count = clip[layout::frames_count];
    return layout::frames_vertices(count) +
           count * clip[layout::frames_columns] * clip[layout::frames_vertex_words];
}

void copy_clips(const Character& baked, std::span<const Word> words, std::size_t character,
                CrowdFrames& out) {
    for (const BakedClip& clip : baked.clips) {
        const std::size_t start = (out.words.size() + CrowdFrames::alignment - 1) /
                                  CrowdFrames::alignment * CrowdFrames::alignment;
        out.addresses[character].push_back(static_cast<std::uint32_t>(start));
        out.words.resize(start);
        const auto own = words.subspan(clip.frames, words_of_frames(&words[clip.frames]));
        out.words.insert(out.words.end(), own.begin(), own.end());
    }
}

/// Those of every part at every level of detail, ascending.
std::vector<std::uint32_t> all_vertices(const BakedCrowd& crowd, const Character& who) {
    std::vector<std::uint32_t> vertices;
    const auto add = [&](const IndexRange& range) {
        const auto first = crowd.mesh.indices.begin() + range.first;
        vertices.insert(vertices.end(), first, first + range.count);
    };
    for (const Part& part : who.parts) {
        for (const Surface& surface : part.surfaces) {
            add({surface.first_index, surface.index_count});
            std::ranges::for_each(surface.lods, add);
        }
    }
    sort_unique(vertices);
    return vertices;
}

/// About the bytes that the subjects' frames take. It places them, since no survey foresees how far
/// a loose fit reaches past keys.
double placed_bytes(std::span<const baking::Subject> subjects, Executor& executor) {
    double bytes = 0.0;
    for (const baking::Subject& subject : subjects) {
        const std::vector gaps(subject.clips.size(), 0.8F * subject.baked.tolerance);
        for (const std::vector<float>& times : baking::place_frames(subject, gaps, executor))
            bytes += 8.0 * static_cast<double>(times.size() * subject.exact.blocks().vertex_count);
    }
    return bytes;
}

tl::unexpected<Error> too_many_frames(double bytes, double room) {
    return fail(fmt::format("its frames would take {:.4g} MB, and the limit is {:.4g} MB",
                            bytes / 0x1p20, room / 0x1p20),
                "choose fewer with --clips, or raise --max-animation-mib and --max-texture-side");
}

/// The most that their frames take once they are aligned.
Result<double> bake_all(std::span<baking::Subject> subjects, Executor& executor,
                        std::span<std::vector<Word>> words) {
    const BakeOptions roomy{.texture_width = limits::image_side,
                            .max_texture_side = limits::image_side};
    std::size_t total = 0;
    for (std::size_t s = 0; s < subjects.size(); ++s) {
        words[s].clear();
        POPULACE_TRY(baking::bake_frames(subjects[s], roomy, executor, words[s]));
        total += words[s].size() + CrowdFrames::alignment * subjects[s].clips.size();
    }
    return 4.0 * static_cast<double>(total);
}

/// Loosens all tolerances alike until the frames fit `room` bytes. Returns whether it had to.
Result<bool> bake_within(std::span<baking::Subject> subjects, double room, Executor& executor,
                         std::span<std::vector<Word>> words) {
    double bytes = 0.0;
    for (const baking::Subject& subject : subjects)
        bytes += baking::estimate_frame_bytes(subject, HUGE_VAL, executor);
    for (bool loosened = false;; loosened = true) {
        if (bytes <= room) {
            const Result<double> baked = bake_all(subjects, executor, words);
            POPULACE_TRY(baked);
            bytes = *baked;
            if (bytes <= room) return loosened;
        }
        if (subjects[0].baked.tolerance > subjects[0].size) return too_many_frames(bytes, room);
        // A chord strays by the square of its length.
        const auto factor = static_cast<float>(std::min(std::pow(1.1 * bytes / room, 2.0), 1e4));
        for (baking::Subject& subject : subjects) subject.baked.tolerance *= factor;
        bytes = placed_bytes(subjects, executor);
    }
}

void judge_frames(const Character& who, float added, bool cramped, ExportJob& job) {
    report_error(who, added, "Godot",
                 cramped
                     ? "; the texture is full, so choose fewer --clips or raise --max-animation-mib"
                     : "; the bake took most of that, so bake with a smaller --tolerance",
                 job);
}

}  // namespace

Result<CrowdFrames> crowd_frames(const BakedCrowd& crowd, ExportJob& job) {
    CrowdFrames out{.columns = crowd.columns};
    out.columns.resize(crowd.mesh.positions.size());
    out.addresses.resize(crowd.characters.size());
    std::vector<Model> models;
    std::vector<std::size_t> boned;
    for (std::size_t c = 0; c < crowd.characters.size(); ++c) {
        const Character& who = crowd.characters[c];
        if (who.encoding == Encoding::vertex) {
            copy_clips(who, crowd.animation, c, out);
            judge_frames(who, 0.0F, false, job);
            continue;
        }
        const std::vector<std::uint32_t> vertices = all_vertices(crowd, who);
        for (std::size_t v = 0; v < vertices.size(); ++v)
            out.columns[vertices[v]] = static_cast<float>(v);
        models.push_back(revive(crowd, who, vertices));
        boned.push_back(c);
    }
    const double side = std::bit_floor(job.options.max_texture_side);
    const double room =
        std::min(static_cast<double>(job.options.max_animation_bytes), 4 * side * side);
    const double copied = 4.0 * static_cast<double>(out.words.size());
    if (copied > room) return too_many_frames(copied, room);

    Warnings told_by_the_bake;
    auto subjects = baking::prepare_subjects(models, told_by_the_bake, {});
    POPULACE_TRY(subjects);
    for (std::size_t s = 0; s < boned.size(); ++s)
        (*subjects)[s].baked.tolerance = error_to_spare(crowd.characters[boned[s]], job.options);
    std::vector<std::vector<Word>> words(boned.size());
    const Result<bool> cramped = bake_within(*subjects, room - copied, job.executor, words);
    POPULACE_TRY(cramped);
    for (std::size_t s = 0; s < boned.size(); ++s) {
        const Character& baked = (*subjects)[s].baked;
        copy_clips(baked, std::exchange(words[s], {}), boned[s], out);
        judge_frames(crowd.characters[boned[s]], baked.error, *cramped, job);
    }
    return out;
}

}  // namespace populace::project
