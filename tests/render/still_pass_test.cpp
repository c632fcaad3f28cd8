#include "render/still_pass.h"

#include "render/context.h"
#include "support/figures.h"

namespace populace::test {

TEST(StillPass, GroundThatGoesChangesTheRevisionAndAPropDoesNot) {
    using render::Still;
    const auto slab = [](float x, Still::Role role) {
        const Mesh mesh = box_mesh({x, -1, 0}, {x + 1, 0, 1});
        return Still{std::make_shared<const Model>(model_of(mesh, "slab")), role};
    };
    const std::array stills{slab(0, Still::Role::ground), slab(1, Still::Role::ground),
                            slab(2, Still::Role::prop)};
    const std::unique_ptr<render::Context> context = must(render::Context::create());
    render::Programs programs("#define LAND\n");
    render::StillPass pass;
    const auto revision_with = [&](std::size_t count) {
        must(pass.replace(std::span(stills).first(count), false, programs));
        return pass.ground_revision();
    };
    const std::uint64_t whole = revision_with(3);
    EXPECT_EQ(revision_with(2), whole);
    EXPECT_NE(revision_with(1), whole);
}

}  // namespace populace::test
