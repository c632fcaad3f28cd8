#include <glm/ext/matrix_transform.hpp>

#include "core/names.h"
#include "io/fbx_sketch.h"
#include "io/foreign_fixture.h"

namespace populace::test {
namespace {

glm::dmat4 move(double x, double y, double z) {
    return glm::translate(glm::dmat4(1.0), {x, y, z});
}
glm::dmat4 grow(double x, double y, double z) {
    return glm::scale(glm::dmat4(1.0), {x, y, z});
}
glm::dmat4 turn(int axis, double degrees) {
    return glm::rotate(glm::dmat4(1.0), glm::radians(degrees), glm::dmat3(1.0)[axis]);
}

/// The corners of `Fbx::mesh`'s default triangle under a matrix in centimetres, in metres.
Points corners(const glm::dmat4& matrix) {
    Points points;
    for (int axis = 0; axis < 3; ++axis) points.emplace_back(matrix[axis] + 0.01 * matrix[3]);
    return points;
}

TEST_F(Foreign, PivotsAndGeometricTransformsFollowAutodesksFormula) {
    const auto p = Fbx::property;
    Fbx fbx;
    const int arm = fbx.node("Arm", 0,
                             p("Lcl Translation", "1,2,3") + p("RotationOffset", "4,5,6") +
                                 p("RotationPivot", "70,8,9") + p("PreRotation", "30,0,0") +
                                 p("PostRotation", "0,0,40") + p("Lcl Rotation", "10,0,20") +
                                 p("RotationOrder", "5") + p("ScalingOffset", "3,2,1") +
                                 p("ScalingPivot", "6,50,4") + p("Lcl Scaling", "2,2,2") +
                                 p("GeometricTranslation", "500,0,0"));
    fbx.mesh(fbx.node("Hand", arm,
                      p("RotationPivot", "0,10,0") + p("GeometricTranslation", "0,0,30") +
                          p("GeometricRotation", "0,50,0") + p("GeometricScaling", "1,2,3")));
    fbx.animate(arm, "Lcl Rotation", "d|Y", "0,720");
    const Model model = read("arm.fbx", fbx.text());
    EXPECT_THAT(names_of(model.nodes), ElementsAre("Arm", "Hand"));
    EXPECT_THAT(names_of(model.clips), ElementsAre("Act"));
    EXPECT_FLOAT_EQ(model.clips.at(0).duration, 2.0F);
    for (const float time : {0.0F, 0.123F, 0.77F, 1.501F, 2.0F}) {
        const glm::dmat4 expected = move(1, 2, 3) * move(4, 5, 6) * move(70, 8, 9) * turn(0, 30) *
                                    turn(0, 10) * turn(1, 360.0 * time) * turn(2, 20) *
                                    turn(2, -40) * move(-70, -8, -9) * move(3, 2, 1) *
                                    move(6, 50, 4) * grow(2, 2, 2) * move(-6, -50, -4) *
                                    move(0, 0, 30) * turn(1, 50) * grow(1, 2, 3);
        EXPECT_LT(gap(reference_positions(model, {0, time}), corners(expected)), 3e-4) << time;
    }
}

TEST_F(Foreign, CubicAndSteppedCurvesKeepTheirShape) {
    Fbx fbx;
    const int eased = fbx.node("Eased", 0);
    const int jumps = fbx.node("Jumps", 0);
    fbx.animate(eased, "Lcl Translation", "d|X", "0,100", Fbx::flat_tangents);
    fbx.animate(jumps, "Lcl Translation", "d|X", "0,100", Fbx::stepped);
    const Model model = read("moves.fbx", fbx.text());
    EXPECT_THAT(model.meshes, IsEmpty());
    for (const double t : {0.1, 0.37, 0.8, 0.999, 1.0}) {
        const auto nodes = reference_nodes(model, {0, static_cast<float>(2.0 * t)});
        EXPECT_NEAR(nodes.at(0)[3].x, t * t * (3.0 - 2.0 * t), 1e-4);
        EXPECT_NEAR(nodes.at(1)[3].x, t < 1.0 ? 0.0 : 1.0, 1e-6);
    }
}

TEST_F(Foreign, AnAbsurdAngleDoesNotHang) {
    Fbx fbx;
    const int top = fbx.node("Top", 0);
    fbx.mesh(top);
    fbx.animate(top, "Lcl Rotation", "d|Y", "0,1e30");
    EXPECT_LT(read("spin.fbx", fbx.text()).clips.at(0).tracks.at(0).times.size(), 1000U);
}

TEST_F(Foreign, ZUpInchesBecomeYUpMetres) {
    const auto p = Fbx::property;
    Fbx fbx;
    fbx.mesh(fbx.node("Prop", 0, p("Lcl Translation", "0,0,100")), "100,0,0,0,200,0,0,0,300");
    const Model model =
        read("max.fbx", fbx.text(p("UpAxis", "2") + p("FrontAxis", "1") + p("FrontAxisSign", "-1") +
                                 p("UnitScaleFactor", "2.54")));
    EXPECT_LT(
        gap(reference_positions(model, {}), {{2.54, 2.54, 0}, {0, 2.54, -5.08}, {0, 10.16, 0}}),
        1e-5);
}

TEST_F(Foreign, MayaJointsDoNotInheritTheirParentsScale) {
    const auto p = Fbx::property;
    Fbx fbx;
    const int upper = fbx.node("Upper", 0);
    fbx.mesh(fbx.node("Lower", upper, p("Lcl Translation", "0,50,0") + p("InheritType", "2")));
    fbx.animate(upper, "Lcl Scaling", "d|Y", "1,3");
    const Model model = read("maya.fbx", fbx.text());
    EXPECT_LT(gap(reference_positions(model, {0, 0.7F}), corners(move(0, 85, 0))), 3e-4);
}

TEST_F(Foreign, UnweightedVerticesStayWithAMeshThatSharesItsJointsName) {
    Fbx fbx;
    const int geometry =
        fbx.mesh(fbx.node("Head", 0), "0,0,0,100,0,0,0,100,0,0,0,0", "0,1,-3,3,1,-3");
    const int joint = fbx.node("Head", 0);
    fbx.bind(geometry, joint, "3");
    fbx.animate(joint, "Lcl Translation", "d|Z", "0,100");
    const Model model = read("head.fbx", fbx.text());
    // The two vertices at the origin differ only by their weights.
    EXPECT_THAT(model.meshes.at(0).positions, SizeIs(4));
    EXPECT_LT(
        gap(reference_positions(model, {0, 2.0F}), {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}),
        1e-6);
}

TEST_F(Foreign, EachOfManyBlendShapesKeepsItsVertexAndItsWeight) {
    Fbx fbx;
    const int geometry =
        fbx.mesh(fbx.node("Face", 0), "0,0,0,100,0,0,0,100,0,0,0,0", "0,1,-3,3,1,-3");
    const int blend = fbx.add("Deformer", "", "BlendShape", "", geometry);
    int channel = 0;
    for (int i = 0; i < 20; ++i) {
        const std::string name = "shape" + std::to_string(i);
        channel = fbx.add("Deformer", name, "BlendShapeChannel",
                          i == 0 ? "DeformPercent: 50\n" : "DeformPercent: 0\n", blend);
        fbx.add("Geometry", name, "Shape",
                Fbx::array("Indexes", i == 19 ? "3" : "1") + Fbx::array("Vertices", "0,0,100") +
                    Fbx::array("Normals", "0,0,0"),
                channel);
    }
    fbx.animate(channel, "DeformPercent", "d|DeformPercent", "0,100");
    const Model model = read("face.fbx", fbx.text());
    EXPECT_THAT(model.meshes.at(0).positions, SizeIs(4));
    EXPECT_LT(gap(reference_positions(model, {0, 0.5F}),
                  {{0, 0, 0}, {1, 0, 0.5}, {0, 1, 0}, {0, 0, 0.25}}),
              1e-6);
}

TEST_F(Foreign, KeepsVertexColoursAndEveryUvSet) {
    const auto layer = [](const std::string& kind, int index, const std::string& values) {
        return fmt::format(
            "LayerElement{0}: {1} {{\nMappingInformationType: \"ByPolygonVertex\"\n"
            "ReferenceInformationType: \"Direct\"\n{2}}}\nLayer: {1} {{\n"
            "LayerElement: {{\nType: \"LayerElement{0}\"\nTypedIndex: {1}\n}}\n}}\n",
            kind, index, values);
    };
    Fbx fbx;
    fbx.mesh(fbx.node("Prop", 0), "1,0,0,0,1,0,0,0,1", "0,1,-3",
             layer("UV", 0, Fbx::array("UV", "0,0,1,0,0,1")) +
                 layer("UV", 1, Fbx::array("UV", "0.5,0.25,1,0,0,1")) +
                 layer("Color", 0, Fbx::array("Colors", "1,0.5,0,1,1,1,1,1,1,1,1,1")));
    const Mesh mesh = read("prop.fbx", fbx.text()).meshes.at(0);
    EXPECT_EQ(mesh.uvs.at(0).at(0), glm::vec2(0.0F, 1.0F));
    EXPECT_EQ(mesh.uvs.at(1).at(0), glm::vec2(0.5F, 0.75F));
    EXPECT_NEAR(mesh.colors.at(0).g, 0.214F, 1e-3F);
}

TEST_F(Foreign, DamagedAsciiFbxIsRefused) {
    Fbx fbx;
    const int top = fbx.node("Top", 0);
    fbx.mesh(top);
    const std::string whole = fbx.text();
    for (std::size_t size = 0; size + 2 < whole.size(); ++size) {
        EXPECT_FALSE(try_bytes("cut.fbx", whole.substr(0, size))) << size;
    }
    fbx.link(top, fbx.node("Below", top));
    EXPECT_THAT(message_of(try_bytes("loop.fbx", fbx.text())),
                HasSubstr("'Top' is its own ancestor"));

    Fbx skinned;
    const int geometry = skinned.mesh(skinned.node("Body", 0));
    skinned.bind(geometry, skinned.node("Hip", 0), "3");
    EXPECT_THAT(message_of(try_bytes("skin.fbx", skinned.text())), HasSubstr("moves vertex 3"));

    Fbx wild;
    wild.mesh(wild.node("Wild", 0), "0,0,0,1,0,0,0,1,0", "0,1,-9");
    EXPECT_THAT(message_of(try_bytes("wild.fbx", wild.text())), HasSubstr("'Wild' cannot be read"));
}

}  // namespace
}  // namespace populace::test
