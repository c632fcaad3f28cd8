#include <cstring>
#include <functional>

#include <hwy/targets.h>
#include <glm/ext/matrix_clip_space.hpp>

#include "core/pose.h"
#include "core/random.h"
#include "core/skin_kernels.h"
#include "crowd/sight_kernels.h"
#include "dress/merge_kernels.h"
#include "foliage/level_kernels.h"
#include "foliage/plot_kernels.h"
#include "foliage/rank_kernels.h"
#include "support/swept.h"
#include "support/testing.h"

// Each exported kernel, on every instruction set that this processor has.
namespace populace::test {
namespace {

struct Output {
    std::vector<std::byte> bytes;

    template <class Items>
    void add(const Items& items) {
        const auto more = std::as_bytes(std::span(items));
        bytes.insert(bytes.end(), more.begin(), more.end());
    }
};

/// `work` gets the same random numbers each time, and must give the scalar code's very bits.
void expect_as_scalar(const std::function<void(Random&, Output&)>& work) {
    const auto on = [&](std::int64_t target) {
        hwy::SetSupportedTargetsForTest(target);
        Random random(1, 0);
        Output out;
        work(random, out);
        hwy::SetSupportedTargetsForTest(0);
        return out.bytes;
    };
    std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
    ASSERT_NE(targets.back() & (HWY_SCALAR | HWY_EMU128), 0) << "the scalar code was not compiled";
    const std::vector<std::byte> scalar = on(targets.back());
    ASSERT_NE(std::ranges::count(scalar, std::byte{0}), std::ssize(scalar));
    targets.pop_back();
    if (targets.empty()) GTEST_SKIP() << "this processor has only the scalar code";
    for (const std::int64_t target : targets) {
        const std::vector<std::byte> bytes = on(target);
        EXPECT_TRUE(bytes == scalar) << hwy::TargetName(target) << " differs at byte "
                                     << std::ranges::mismatch(bytes, scalar).in1 - bytes.begin();
    }
}

glm::vec4 any_vector(Random& random) {
    glm::vec4 v;
    for (int i = 0; i < 4; ++i) v[i] = random.between(-1, 1);
    return v;
}

/// Half skinned and half rigid, and neither half a whole number of blocks.
SkinBlocks any_blocks(Random& random) {
    Mesh mesh{.influences = 3};
    for (int v = 0; v < 2002; ++v) {
        mesh.positions.emplace_back(any_vector(random));
        mesh.normals.push_back(glm::normalize(glm::vec3(any_vector(random))));
        for (int k = 0; k < 3; ++k) {
            mesh.joints.push_back(static_cast<std::uint16_t>(random.below(5)));
            mesh.weights.push_back(random.between(0.1F, 0.5F));
        }
    }
    mesh.normals[7] = {};
    SkinBlocks blocks;
    blocks.append(mesh, {0, 1001});
    blocks.append(mesh, {1001, 1001, 0, true});
    return blocks;
}

std::vector<Plant> any_plants(Random& random, std::size_t count) {
    std::vector<Plant> plants(count);
    for (Plant& plant : plants) {
        for (std::uint16_t* field : {&plant.x, &plant.y, &plant.z, &plant.size})
            *field = static_cast<std::uint16_t>(random.below(0x10000));
    }
    return plants;
}

/// Round the widths of vectors, so that every way to end a loop is taken.
constexpr std::array<std::size_t, 9> awkward_counts{1, 3, 8, 15, 16, 17, 33, 65, 1000};

}  // namespace

TEST(InstructionSets, SkinAlike) {
    expect_as_scalar([](Random& random, Output& out) {
        const SkinBlocks blocks = any_blocks(random);
        std::array<Affine, 5> palette;
        for (Affine& joint : palette) {
            for (glm::vec4& row : joint.rows) row = any_vector(random);
        }
        const SkinJob job{blocks, blocks.positions, blocks.normals, palette};
        for (const Stores stores : {Stores::cached, Stores::streaming}) {
            std::vector<PosedVertex> vertices(blocks.vertex_count);
            skin_vertices(job, vertices.data(), stores);
            out.add(vertices);
        }
        std::vector<VectorBlock> posed(blocks.blocks.size());
        skin_positions(job, posed);
        out.add(posed);
        add_scaled(blocks.normals, 0.37F, posed.data());
        out.add(posed);
    });
}

TEST(InstructionSets, MeasureAlike) {
    expect_as_scalar([](Random& random, Output& out) {
        SkinBlocks blocks = any_blocks(random);
        const std::vector<VectorBlock> other = any_blocks(random).positions;
        for (std::size_t count = 1; count <= other.size(); count += 5) {
            const auto some = std::span(blocks.positions).first(count);
            const Gap gap = widest_gap(some, blocks.normals, other, random.between(0, 1));
            out.add(std::array{gap.distance, static_cast<float>(gap.lane)});
            out.add(std::array{bounds_of(some)});
        }
        for (std::size_t lane = 0; lane < block_size; ++lane) {
            VectorBlock zeros{};
            zeros[0].at[lane] = -0.0F;
            out.add(std::array{bounds_of({&zeros, 1})});
        }
        blocks.positions[9][1].at[5] = std::nanf("");
        const Gap gap = widest_gap(blocks.positions, other);
        out.add(std::array{gap.distance, static_cast<float>(gap.lane)});
    });
}

TEST(InstructionSets, PoseAlike) {
    expect_as_scalar([](Random& random, Output& out) {
        for (const std::size_t joints : awkward_counts) {
            Pose pose(joints);
            for (std::size_t j = 0; j < joints; ++j) {
                pose.set_translation(j, any_vector(random));
                pose.set_scale(j, any_vector(random));
                const glm::vec4 from = any_vector(random);
                const glm::vec4 to = any_vector(random);
                pose.set_rotation(j, from, glm::dot(from, to) < 0 ? -to : to, random.between(0, 1));
            }
            pose.finish_rotations(joints);
            std::vector<Affine> world(Pose::padded(joints));
            pose.to_world(std::vector(joints, none), world);
            out.add(std::span(world).first(joints));
        }
    });
}

TEST(InstructionSets, MergeAlike) {
    expect_as_scalar([](Random& random, Output& out) {
        for (const std::size_t count : awkward_counts) {
            std::vector<std::uint32_t> indices(count);
            for (std::uint32_t& index : indices) index = random.below(100'000);
            std::vector<std::uint32_t> moved(count);
            dress::offset_indices(indices, 77'777, moved.data());
            out.add(moved);
            // Small tables of small numbers have a way of their own.
            for (const auto& [size, most] :
                 {std::pair{5, 256}, {128, 256}, {129, 256}, {40, 999}}) {
                std::vector<std::uint16_t> table(size), joints(count), mapped(count);
                for (std::uint16_t& to : table) to = static_cast<std::uint16_t>(random.below(most));
                for (std::uint16_t& j : joints) j = static_cast<std::uint16_t>(random.below(size));
                dress::remap_joints(joints, table, mapped.data());
                out.add(mapped);
            }
        }
    });
}

TEST(InstructionSets, SightMembersAlike) {
    expect_as_scalar([](Random& random, Output& out) {
        const std::array frusta{Frustum(glm::perspective(1.5F, 1.7F, 0.1F, 9.0F)),
                                Frustum(glm::ortho(-5.0F, 3.0F, -4.0F, 6.0F, -7.0F, 2.0F))};
        sighting::Block block{};
        for (int round = 0; round < 8; ++round) {
            for (std::size_t i = 0; i < sighting::block_size; ++i) {
                const glm::vec4 v = 9.0F * any_vector(random);
                block.x[i] = v.x, block.y[i] = v.y, block.z[i] = v.z;
                block.radius[i] = std::abs(v.w) / 5;
            }
            sighting::survey(frusta, any_vector(random), block);
            out.add(block.distance);
            out.add(block.views);
        }
    });
}

TEST(InstructionSets, ChoosePlantsLevelsAlike) {
    expect_as_scalar([](Random& random, Output& out) {
        const std::array coarser{0.01F, 0.05F, 0.3F};
        const foliage::LevelRules rules{{40, 30, 50}, 0.002F, 0.02F, {60, 140, 0.9F}, coarser};
        for (const std::size_t count : awkward_counts) {
            std::vector<std::uint8_t> verdicts(count + foliage::verdict_slack);
            foliage::choose_levels(rules, {-3, 1, 7}, any_plants(random, count), count,
                                   verdicts.data());
            const auto real = std::span(verdicts).first(count);
            out.add(real);
            for (const std::uint8_t level : {0, 1, 2, 3, int{foliage::max_levels}})
                out.add(std::array{foliage::count_level(real, level)});
        }
    });
}

TEST(InstructionSets, HidePlantsAlike) {
    expect_as_scalar([](Random& random, Output& out) {
        const foliage::PlotFrame frame{
            {-9, 31}, {0.0016, -0.0012}, {0.0012, 0.0016}, {120, 70}, 9000, 50'000};
        for (const std::size_t count : awkward_counts) {
            std::vector<std::uint8_t> flags(count);
            flags[count / 2] = 1;
            foliage::flag_held(frame, any_plants(random, count), flags.data());
            out.add(flags);
        }
    });
}

TEST(InstructionSets, RankPlantsAlike) {
    expect_as_scalar([](Random& random, Output& out) {
        for (const std::size_t count : awkward_counts) {
            const std::vector<Plant> plants = any_plants(random, count);
            std::vector<std::uint32_t> ranks(count);
            foliage::list_ranks(plants, ranks.data());
            for (std::size_t i = 0; i < count; ++i) EXPECT_EQ(ranks[i], plants[i].rank());
            out.add(ranks);
        }
    });
}

TEST(InstructionSets, SweepAlike) {
    expect_as_scalar([](Random& random, Output& out) {
        Curve curve = curve_through(helix(9, 1, 7, 8), CurveKind::smooth);
        for (CurvePoint& point : curve.points) {
            point.roll = random.between(-0.5F, 0.5F);
            point.scale = random.between(0.5F, 2);
            point.width = random.between(1, 2);
        }
        for (const std::uint32_t sides : {3, 15, 16, 37}) {
            Swept swept(circle_section(1, sides), curve,
                        {.segments = 5, .rail_v = sides > 15, .chunk_length = 20});
            out.add(swept.positions);
            out.add(swept.normals);
            out.add(swept.tangents);
            out.add(swept.uvs);
            out.add(swept.indices);
            std::vector<std::uint16_t> shorts(swept.indices.size());
            SerialExecutor serial;
            must(swept.sweeper.write({.short_indices = shorts}, serial));
            out.add(shorts);
        }
    });
}

}  // namespace populace::test
