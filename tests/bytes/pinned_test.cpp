#include <functional>

#include <fmt/format.h>
#include <hwy/targets.h>

#include "bytes/digest.h"
#include "bytes/inputs.h"
#include "populace/dress_files.h"
#include "populace/export_folder.h"
#include "populace/field_files.h"
#include "populace/field_io.h"
#include "populace/model_files.h"
#include "populace/sweep_files.h"
#include "populace/world_files.h"
#include "support/testing.h"
#include "support/thread_executor.h"

// What each command writes. A change that means to alter that pins the hash that the failure shows.
namespace populace::test {
namespace {

class Pinned : public ::testing::Test {
protected:
    using Command = std::function<void(Executor&)>;

    Pinned() { write_fixed_inputs(in.path()); }

    /// Every byte must be the same on 1, 2 and 8 threads, and with the scalar kernels.
    void expect_repeatable(const Command& command) {
        const auto hash_on = [&](unsigned threads, std::int64_t targets) {
            std::filesystem::remove_all(out);
            ThreadExecutor executor(threads);
            hwy::SetSupportedTargetsForTest(targets);
            command(executor);
            hwy::SetSupportedTargetsForTest(0);
            return hash_of_bytes(out);
        };
        const std::uint64_t one = hash_on(1, 0);
        EXPECT_EQ(hash_on(2, 0), one);
        EXPECT_EQ(hash_on(8, 0), one);
        EXPECT_EQ(hash_on(2, hwy::SupportedAndGeneratedTargets().back()), one) << "when scalar";
    }

    void expect_pinned(std::string_view hash, const Command& command) {
        expect_repeatable(command);
        EXPECT_EQ(fmt::format("{:016x}", hash_of_content(out)), hash);
    }

    Command baking(const BakeOptions& options) {
        return [=, this](Executor& executor) {
            must(bake_files(figures, out / "a.glb", executor, warnings, {.bake = options}));
        };
    }

    Command dressing(const DressFilesOptions& options) {
        return [=, this](Executor& executor) {
            const auto report = dress_files(figures, out / "a.glb", executor, warnings, options);
            EXPECT_EQ(must(report).hidden_triangles > 0, options.hide_covered);
        };
    }

    void scatter_to(const std::filesystem::path& field, Executor& executor) {
        const FieldSetup rules = must(read_rules(in / "rules.json"));
        EXPECT_GT(must(scatter_files(rules, field, executor, warnings)).plants, 10'000);
    }

    std::filesystem::path sown() {
        SerialExecutor serial;
        scatter_to(in / "a.foliage", serial);
        return in / "a.foliage";
    }

    TempFolder in;
    const std::filesystem::path out = in / "out";
    const std::vector<std::filesystem::path> figures{in / "body.glb", in / "coat.glb"};
    Warnings warnings;
};

}  // namespace

TEST_F(Pinned, BoneBake) {
    expect_pinned("98561340bb0dd9c3", baking({.encoding = Encoding::bone}));
}

TEST_F(Pinned, VertexBake) {
    expect_pinned("ee6463c96cf5582d", baking({.encoding = Encoding::vertex}));
}

TEST_F(Pinned, BakeWithLevels) {
    expect_pinned("9c462fc69b60a9e0", baking({.lods = true}));
}

TEST_F(Pinned, Pose) {
    expect_pinned("6f0da548c983f452", [&](Executor& executor) {
        must(pose_file(figures[0], out / "a.glb", executor, warnings,
                       {.clip = "walk", .time = 0.3F}));
    });
}

TEST_F(Pinned, Dress) {
    expect_pinned("ce7e5ff7c0cd9936", dressing({}));
}

// Embree's arithmetic differs between processors, so a ray that grazes an edge may go either way.
TEST_F(Pinned, HidingIsOnlyRepeatable) {
    expect_repeatable(dressing({.hide_covered = true}));
}

TEST_F(Pinned, Split) {
    expect_pinned("3afa5afbe2249257", [&](Executor& executor) {
        must(split_file(figures[0], out, executor, warnings));
    });
}

TEST_F(Pinned, Sweep) {
    expect_pinned("ea8f5417dcf88cfb", [&](Executor& executor) {
        const auto report =
            sweep_files("tunnel", in / "road.csv", out / "a.glb", executor, warnings,
                        {.sweep = {.segments = 500, .rail_v = true}, .tangents = true});
        EXPECT_GT(must(report).vertices, 100'000) << "smaller sweeps use one thread";
    });
}

TEST_F(Pinned, Scatter) {
    expect_pinned("6a871137cbd24561",
                  [&](Executor& executor) { scatter_to(out / "a.foliage", executor); });
}

TEST_F(Pinned, Paint) {
    expect_pinned("9c874e011be7247f", [&, field = sown()](Executor& executor) {
        const PaintFileReport report =
            must(paint_file(field, in / "strokes.json", out / "a.foliage", executor, warnings));
        EXPECT_TRUE(report.added > 0 && report.removed > 0);
    });
}

TEST_F(Pinned, Reproject) {
    GroundSource lower = must(read_rules(in / "rules.json")).ground.at(0);
    lower.heightmap.heights = glm::vec2(-3, 30);
    expect_pinned("1bf1875ace3dd6ca", [&, field = sown()](Executor& executor) {
        const auto report = reproject_file(field, out / "a.foliage", executor, warnings, {{lower}});
        EXPECT_GT(must(report).moved, 10'000);
    });
}

TEST_F(Pinned, ExportOfAModel) {
    expect_pinned("deb4e08e0e04210e", [&](Executor& executor) {
        must(export_model(figures[0], out / "a.glb", executor, warnings));
    });
}

TEST_F(Pinned, ExportOfAField) {
    expect_pinned("0b775877294ef44e", [&, field = sown()](Executor& executor) {
        must(export_field(field, out / "a.glb", executor, warnings));
    });
}

TEST_F(Pinned, ExportToOpenVat) {
    expect_pinned("077ee818dcd5f01b", [&](Executor& executor) {
        must(export_folder(figures[0], out, executor, warnings,
                           {.format = FolderFormat::openvat, .image = VatImage::png}));
    });
}

// Its resources hold triangles in meshoptimizer's order, in a form that the hash cannot see into.
TEST_F(Pinned, ExportToGodotIsOnlyRepeatable) {
    expect_repeatable([&](Executor& executor) {
        must(export_folder(in / "world.json", out, executor, warnings));
    });
}

TEST_F(Pinned, Build) {
    expect_pinned("0f8962dc9806dc89", [&](Executor& executor) {
        must(build_world(in / "world.json", out, executor, warnings));
    });
}

}  // namespace populace::test
