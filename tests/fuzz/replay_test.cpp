#include <algorithm>

#include "mutate/mutate.h"
#include "support/testing.h"
#include "targets/targets.h"

namespace populace::test {
namespace {

namespace fs = std::filesystem;

class FuzzTarget : public ::testing::TestWithParam<std::size_t> {
protected:
    static const fuzz::Target& target() { return fuzz::targets()[GetParam()]; }

    /// In order of name.
    static std::vector<fs::path> files(const char* kind) {
        std::error_code absent;
        const fs::path folder = fs::path(POPULACE_SOURCE_DIR) / "fuzz" / kind / target().name;
        std::vector<fs::path> found(fs::directory_iterator(folder, absent), {});
        std::sort(found.begin(), found.end());
        return found;
    }

    /// The copy has no byte to spare, so that ASan sees any read past its end.
    static bool run(const std::string& input) {
        const std::vector<char> exact(input.begin(), input.end());
        return target().run({exact.data(), exact.size()});
    }
};

TEST_P(FuzzTarget, AcceptsItsSeedsAndRefusesWhatOnceGotThrough) {
    ASSERT_THAT(files("seeds"), Not(IsEmpty()));
    for (const fs::path& path : files("seeds")) EXPECT_TRUE(run(read_text(path))) << path;
    for (const fs::path& path : files("refused")) EXPECT_FALSE(run(read_text(path))) << path;
}

TEST_P(FuzzTarget, KeepsItsPromisesOnSeededMutations) {
    constexpr std::uint32_t count = 400;
    std::vector<std::string> seeds;
    for (const fs::path& path : files("seeds")) seeds.push_back(read_text(path));
    std::uint32_t accepted = 0;
    for (std::uint32_t i = 0; i < count; ++i) {
        std::string input = seeds.at(i % seeds.size());
        for (std::uint32_t change = 0; change <= i / seeds.size() % 3; ++change)
            input = fuzz::mutate(input, 3 * i + change);
        ASSERT_NO_THROW(accepted += run(input) ? 1 : 0) << "mutation " << i << ": " << input;
    }
    // Mutations that all failed at a checksum, or that changed nothing, would prove little.
    EXPECT_GT(accepted, count / 20);
    EXPECT_LT(accepted, count - count / 20);
}

INSTANTIATE_TEST_SUITE_P(, FuzzTarget, ::testing::Range<std::size_t>(0, fuzz::targets().size()),
                         [](const auto& test) {
                             return std::string(fuzz::targets()[test.param].name);
                         });

}  // namespace
}  // namespace populace::test
