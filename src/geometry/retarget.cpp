#include "geometry/retarget.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/fail.h"
#include "core/sort_unique.h"
#include "core/track.h"
#include "geometry/best_turn.h"
#include "geometry/footing.h"

namespace populace {
namespace {

constexpr std::size_t most_keys = 20'000'000;  ///< Of one clip, over all its joints.
constexpr float curve_rate = 60.0F;            ///< Keys a second that stand in for a cubic curve.
constexpr int most_passes = 8;

/// Whether a change of space is too small to be one of unit or axes; builds differ this much.
bool is_slight(const glm::dmat4& change) {
    const double scale = scale_of(change);
    return scale > 0.8 && scale < 1.25 && angle_between(axes_of(change), glm::dmat3(1.0)) < 0.6;
}

glm::dmat4 parent_space(const RestRig& rig, std::uint32_t node) {
    return rig.parent(node) == none ? glm::dmat4(1.0) : rig.world[rig.parent(node)];
}

/// Every key's time, and enough more for straight lines to follow steps and curves.
std::vector<float> sample_times(const Clip& clip) {
    std::vector<float> times{0.0F};
    bool curved = false;
    for (const Track& track : clip.tracks) {
        if (track.property == Property::weights) continue;
        times.insert(times.end(), track.times.begin(), track.times.end());
        curved = curved || track.interpolation == Interpolation::cubic;
        if (track.interpolation != Interpolation::step) continue;
        for (const float time : track.times) times.push_back(std::max(0.0F, time - 1e-4F));
    }
    const float frames = curved ? std::min(clip.duration * curve_rate, 1e6F) : 0.0F;
    for (int i = 1; i < static_cast<int>(frames); ++i) {
        times.push_back(clip.duration * (static_cast<float>(i) / frames));
    }
    sort_unique(times);
    return times;
}

/// The rotation and scale of `matrix`, with the signs of `like`'s scale where they can be kept.
void take_linear(const glm::dmat4& matrix, Transform& like) {
    glm::dmat3 axes = axes_of(matrix);
    glm::dvec3 scale(glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2]));
    for (int i = 0; i < 3; ++i) {
        const bool negative = i < 2 ? like.scale[i] < 0.0F : glm::determinant(axes) < 0.0;
        if (!negative) continue;
        axes[i] = -axes[i];
        scale[i] = -scale[i];
    }
    const glm::quat rotation(glm::normalize(glm::quat_cast(axes)));
    like.rotation = glm::dot(rotation, like.rotation) < 0.0F ? -rotation : rotation;
    like.scale = scale;
}

class Retargeter {
public:
    Retargeter(const RestRig& model, const RestRig& source, const JointMatch& match,
               const JointFit& fit)
        : model_(model),
          source_(source),
          fit_(fit),
          targets_(match.targets),
          footing_(footing_of(model, source, match, fit)),
          drivers_(model.size(), none),
          world_(model.world) {
        for (std::uint32_t j = 0; j < source.size(); ++j) {
            if (match.targets[j] != none) drivers_[match.targets[j]] = j;
        }
        drive_whole_pelvis(match);
        anchors_ = matched_ancestors(model, drivers_);
        for (const Node& node : model.model->nodes) locals_.push_back(node.rest);
        tie_loose_limbs();
        if (match.foreign()) keep_shoulders(match);
        const auto follows_hips = [&](std::uint32_t j) { return follows(j, footing_.hips); };
        if (!std::all_of(footing_.soles.begin(), footing_.soles.end(), follows_hips)) {
            footing_.hips = none;
        }
    }

    [[nodiscard]] bool drives(std::uint32_t node) const { return drivers_[node] != none; }

    /// The model's local transforms, given the model-space matrices of the source.
    const std::vector<Transform>& pose(std::span<const glm::mat4> posed) {
        for (int pass = 0; pass < passes_; ++pass) place(posed, 0.0);
        if (footing_.hips == none || !footing_.standing) return locals_;
        const double lift = sunk(posed);
        for (int pass = 0; pass < passes_; ++pass) place(posed, lift);
        return locals_;
    }

private:
    /// Some rigs hang the hips and the thighs side by side from one joint, which must move too.
    void drive_whole_pelvis(const JointMatch& match) {
        const std::uint32_t hips = match.joint_as(Limb::hips);
        const std::uint32_t thigh = match.joint_as(Limb::thigh, Side::left);
        if (hips == none || thigh == none) return;
        const std::uint32_t node = targets_[hips];
        const std::uint32_t above = model_.parent(node);
        if (above == none || drives(above) || above != model_.parent(targets_[thigh])) return;
        fit_.carries[hips] = glm::dmat4(glm::dmat3(inverse_or_identity(model_.world[above]) *
                                                   model_.world[node] * fit_.carries[hips]));
        std::swap(drivers_[node], drivers_[above]);
        targets_[hips] = above;
    }

    /// Some rigs hang a foot from the root, as a handle for the animator. If the source hangs it
    /// from the shin, it must stay on the model's shin too, whose length differs.
    void tie_loose_limbs() {
        const std::vector<std::uint32_t> above = matched_ancestors(source_, targets_);
        tied_.resize(model_.size());
        for (std::uint32_t n = 0; n < model_.size(); ++n) {
            if (!drives(n) || above[drivers_[n]] == none) continue;
            const std::uint32_t holder = targets_[above[drivers_[n]]];
            if (model_.is_below(n, holder) || model_.is_below(holder, n)) continue;
            anchors_[n] = holder;
            tied_[n] = true;
            if (holder > n) passes_ = std::min(passes_ + 1, most_passes);
        }
    }

    /// Makers aim a clavicle very differently, so it turns from the model's own rest instead of
    /// lining up with the source's.
    void keep_shoulders(const JointMatch& match) {
        for (const Side side : {Side::left, Side::right}) {
            const std::uint32_t j = match.joint_as(Limb::clavicle, side);
            if (j == none || anchors_[targets_[j]] == none) continue;
            const std::uint32_t chest = anchors_[targets_[j]];
            const std::uint32_t a = drivers_[chest];
            fit_.carries[j] = glm::dmat4(glm::dmat3(
                inverse_or_identity(model_.world[targets_[j]]) * model_.world[chest] *
                fit_.carries[a] * inverse_or_identity(source_.world[a]) * source_.world[j]));
        }
    }

    /// Whether the model's match for one joint goes along with its match for another.
    [[nodiscard]] bool follows(std::uint32_t joint, std::uint32_t leader) const {
        std::uint32_t n = targets_[joint];
        for (std::uint32_t steps = 0; n != none && steps < model_.size(); ++steps) {
            if (n == targets_[leader]) return true;
            n = anchors_[n];
        }
        return false;
    }

    /// How much lower the model's lowest sole is than the source's, each from where it rests.
    [[nodiscard]] double sunk(std::span<const glm::mat4> posed) const {
        double wanted = HUGE_VAL;
        double reached = HUGE_VAL;
        for (const std::uint32_t j : footing_.soles) {
            const glm::dvec4 moved = glm::dvec4(posed[j][3]) - source_.world[j][3];
            wanted = std::min(wanted, footing_.stride * (fit_.to_skeleton * moved).y);
            reached = std::min(reached, world_[targets_[j]][3].y - model_.position(targets_[j]).y);
        }
        return wanted - reached;
    }

    /// Where the hips go if a rest pose is no guide: as far from the origin as the source's.
    [[nodiscard]] glm::dvec4 scaled_hips(std::span<const glm::mat4> posed) const {
        const glm::dvec3 hips(posed[footing_.hips][3]);
        return {footing_.stride * (glm::dmat3(fit_.to_skeleton) * hips), 1.0};
    }

    void place(std::span<const glm::mat4> posed, double lift) {
        for (std::uint32_t n = 0; n < model_.size(); ++n) {
            const glm::dmat4 above =
                model_.parent(n) == none ? glm::dmat4(1.0) : world_[model_.parent(n)];
            if (const std::uint32_t j = drivers_[n]; j != none) {
                const glm::dmat4 to_local = inverse_or_identity(above);
                take_linear(to_local * fit_.to_skeleton * glm::dmat4(posed[j]) *
                                inverse_or_identity(fit_.carries[j]),
                            locals_[n]);
                const std::uint32_t a = tied_[n] ? anchors_[n] : model_.parent(n);
                glm::dvec4 resting = model_.world[n][3];
                if (a != none) {
                    resting = inverse_or_identity(model_.world[a]) * resting;
                    if (tied_[n]) resting = to_local * world_[a] * resting;
                }
                locals_[n].translation = resting + to_local * shift(n, posed);
                if (j == footing_.hips && footing_.standing) {
                    locals_[n].translation += glm::vec3(lift * to_local[1]);
                } else if (j == footing_.hips) {
                    locals_[n].translation = to_local * scaled_hips(posed);
                }
            }
            world_[n] = above * glm::dmat4(locals_[n].matrix());
        }
    }

    /// How far the node's driver is from where it rests on its anchor, in the model's space.
    [[nodiscard]] glm::dvec4 shift(std::uint32_t n, std::span<const glm::mat4> posed) const {
        const std::uint32_t j = drivers_[n];
        glm::dvec4 resting = source_.world[j][3];
        if (anchors_[n] != none) {
            const std::uint32_t a = drivers_[anchors_[n]];
            resting = glm::dmat4(posed[a]) * (inverse_or_identity(source_.world[a]) * resting);
        }
        const glm::dvec3 moved = glm::dvec3(posed[j][3]) - glm::dvec3(resting);
        return fit_.to_skeleton * glm::dvec4(footing_.stride * moved, 0.0);
    }

    const RestRig& model_;
    const RestRig& source_;
    JointFit fit_;
    std::vector<std::uint32_t> targets_;
    Footing footing_;
    int passes_ = 1;                      ///< One more for each node that is tied to a later one.
    std::vector<bool> tied_;              ///< Whether the node's anchor is not its ancestor.
    std::vector<std::uint32_t> drivers_;  ///< For each node of the model, the source's.
    std::vector<std::uint32_t> anchors_;
    std::vector<Transform> locals_;
    std::vector<glm::dmat4> world_;
};

/// Leaves one key in a track that only wavers by rounding. Returns false if that is its rest value.
bool thin_out(const Node& node, float noise, Track& track) {
    const std::vector<float> rest = rest_value(track.property, node);
    bool constant = true;
    bool resting = true;
    for (std::size_t i = 0; i < track.values.size(); ++i) {
        constant = constant && std::abs(track.values[i] - track.values[i % rest.size()]) <= noise;
        resting = resting && std::abs(track.values[i] - rest[i % rest.size()]) <= noise;
    }
    if (constant) {
        track.times = {0.0F};
        track.values = std::vector(track.values.begin(), track.values.begin() + std::ssize(rest));
    }
    return !resting;
}

}  // namespace

bool tracks_carry_over(const RestRig& model, const RestRig& source, const JointMatch& match,
                       const JointFit& fit) {
    if (!fit.has_bones) return true;
    if (fit.other_build) return false;
    const std::vector<std::uint32_t> anchors = matched_ancestors(source, match.targets);
    const bool one_rig = std::all_of(match.by.begin(), match.by.end(), [](MatchedBy by) {
        return by == MatchedBy::name || by == MatchedBy::nothing;
    });
    for (std::uint32_t j = 0; j < source.size(); ++j) {
        const std::uint32_t n = match.targets[j];
        if (n == none) continue;
        if (!fit.same_axes[j] || !is_slight(fit.carries[j])) return false;
        const std::uint32_t a = anchors[j];
        const std::uint32_t above = a == none ? none : match.targets[a];
        if (a != none && source.parent(j) == a && model.parent(n) == above) continue;
        // The parents are not each other's match, so their spaces must agree by themselves.
        if (a != none && !one_rig) return false;
        const glm::dmat4 across =
            a == none ? fit.to_skeleton
                      : model.world[above] * fit.carries[a] * inverse_or_identity(source.world[a]);
        if (!is_slight(inverse_or_identity(parent_space(model, n)) * across *
                       parent_space(source, j))) {
            return false;
        }
    }
    return true;
}

Result<std::vector<Track>> retarget(const RestRig& model, const RestRig& source,
                                    const JointMatch& match, const JointFit& fit,
                                    std::uint32_t clip) {
    const Clip& from = source.model->clips[clip];
    const std::vector<float> times = sample_times(from);
    if (times.size() * std::max(model.size(), source.size()) > most_keys) {
        return fail(
            fmt::format("clip '{}' must be converted for {}, which takes {} keys for each of "
                        "{} nodes; the limit is {} in all",
                        from.name, model.model->name, times.size(),
                        std::max(model.size(), source.size()), most_keys),
            "export it in shorter clips, or with keys at a fixed rate");
    }
    Retargeter retargeter(model, source, match, fit);
    std::vector<Track> tracks;
    for (std::uint32_t n = 0; n < model.size(); ++n) {
        if (!retargeter.drives(n)) continue;
        for (const Property property :
             {Property::translation, Property::rotation, Property::scale}) {
            tracks.push_back({n, property, Interpolation::linear, times});
        }
    }
    for (const float time : times) {
        const std::vector<Transform>& locals =
            retargeter.pose(node_matrices(*source.model, {clip, time}));
        for (Track& track : tracks) {
            const Transform& local = locals[track.node];
            const glm::quat& q = local.rotation;
            const std::array values{glm::vec4(local.translation, 0.0F),
                                    glm::vec4(q.x, q.y, q.z, q.w), glm::vec4(local.scale, 0.0F)};
            const glm::vec4& value = values.at(static_cast<std::size_t>(track.property));
            for (int i = 0; i < (track.property == Property::rotation ? 4 : 3); ++i) {
                if (!std::isfinite(value[i])) {
                    return fail(fmt::format("clip '{}' moves '{}' too far to be converted",
                                            from.name, model.name(track.node)),
                                "check the scale of its rig, and export again");
                }
                track.values.push_back(value[i]);
            }
        }
    }
    std::vector<Track> kept;
    for (Track& track : tracks) {
        const Node& node = model.model->nodes[track.node];
        double size = track.property == Property::scale ? glm::length(node.rest.scale) : 1.0;
        if (track.property == Property::translation) {
            size = glm::length(model.position(track.node)) *
                   scale_of(inverse_or_identity(parent_space(model, track.node)));
        }
        if (thin_out(node, static_cast<float>(5e-6 * size), track))
            kept.push_back(std::move(track));
    }
    return kept;
}

}  // namespace populace
