#include "core/names.h"
#include "io/collada_sketch.h"
#include "io/foreign_fixture.h"

namespace populace::test {
namespace {

TEST_F(Foreign, ColladaIsSkinnedAndAnimatedInYUpMetres) {
    const Model model = read("a.dae", collada);
    EXPECT_THAT(names_of(model.nodes), ElementsAre("scene", "Hip", "Body & Soul"));
    EXPECT_FLOAT_EQ(model.clips.at(0).duration, 2.0F);
    EXPECT_LT(gap(reference_positions(model, {0, 1.0F}), {{1, 1, 0}, {0, 1, -2}, {0, 4, 0}}), 1e-5);
}

TEST_F(Foreign, DamagedColladaIsRefused) {
    const auto with = [&](std::string_view from, std::string_view to) {
        std::string text(collada);
        return message_of(try_bytes("a.dae", text.replace(text.find(from), from.size(), to)));
    };
    EXPECT_THAT(with("</COLLADA>", ""), HasSubstr("truncated"));
    EXPECT_THAT(with("count=\"9\"", "count=\"4000000000\""), HasSubstr("claims 4000000000 items"));
    EXPECT_THAT(with("<instance_controller url=\"#c\"/>", "<instance_node url=\"#body\"/>"),
                HasSubstr("instances itself"));
    EXPECT_THAT(with("<triangles count=\"1\"", "<triangles count=\"2\""), HasSubstr("damaged"));
    EXPECT_THAT(with("count=\"9\"", "count=\"0\""), HasSubstr("'pa' is too short"));
    EXPECT_THAT(with("weights count=\"3\"", "weights count=\"2\""), HasSubstr("'g' lacks weights"));
    EXPECT_THAT(with("<p>0", "<p>x"), HasSubstr("not a whole number"));
    EXPECT_THAT(with("<v>0", "<v>1"), HasSubstr("a joint that it lacks"));
    EXPECT_THAT(with("<p>0 1 2", "<p>0 1 7"), HasSubstr("damaged"));
}

}  // namespace
}  // namespace populace::test
