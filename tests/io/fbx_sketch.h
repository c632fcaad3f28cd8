#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include <fmt/format.h>

namespace populace::test {

/// Builds an ASCII FBX file with one take, `Rig|Act`, that lasts from second 1 to second 3.
class Fbx {
public:
    static constexpr int linear = 0x4;
    static constexpr int stepped = 0x2;
    static constexpr int flat_tangents = 0x408;

    static std::string property(std::string_view name, std::string_view values) {
        const char* type = values.find(',') != std::string_view::npos   ? "Vector3D"
                           : values.find('.') != std::string_view::npos ? "double"
                                                                        : "int";
        return fmt::format("P: \"{}\", \"{}\", \"\", \"\",{}\n", name, type, values);
    }

    static std::string array(std::string_view name, std::string_view values) {
        return fmt::format("{}: *{} {{\n a: {}\n}}\n", name, std::ranges::count(values, ',') + 1,
                           values);
    }

    int add(std::string_view kind, std::string_view name, std::string_view subkind,
            std::string_view body, int owner, std::string_view slot = {}) {
        objects_ += fmt::format("{0}: {1}, \"{0}::{2}\", \"{3}\" {{\n{4}}}\n", kind, ++last_, name,
                                subkind, body);
        link(last_, owner, slot);
        return last_;
    }

    void link(int source, int owner, std::string_view slot = {}) {
        links_ += slot.empty() ? fmt::format("C: \"OO\",{},{}\n", source, owner)
                               : fmt::format("C: \"OP\",{},{}, \"{}\"\n", source, owner, slot);
    }

    int node(std::string_view name, int parent, const std::string& properties = {}) {
        return add("Model", name, "Null", "Properties70: {\n" + properties + "}\n", parent);
    }

    /// Triangles over three corners each of `vertices`.
    int mesh(int model, std::string_view vertices = "100,0,0,0,100,0,0,0,100",
             std::string_view indices = "0,1,-3", const std::string& layers = {}) {
        return add("Geometry", "", "Mesh",
                   array("Vertices", vertices) + array("PolygonVertexIndex", indices) + layers,
                   model);
    }

    /// Binds one vertex to a joint whose bind pose is the mesh's.
    void bind(int geometry, int joint, std::string_view vertex) {
        const std::string one = "1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1";
        const int skin = add("Deformer", "", "Skin", "", geometry);
        link(joint, add("Deformer", "", "Cluster",
                        array("Indexes", vertex) + array("Weights", "1") + array("Transform", one) +
                            array("TransformLink", one),
                        skin));
    }

    /// Two keys, at the ends of the take.
    void animate(int object, std::string_view what, std::string_view axis, std::string_view values,
                 int flags = linear) {
        add("AnimationCurve", "", "",
            array("KeyTime", "46186158000,138558474000") + array("KeyValueFloat", values) +
                array("KeyAttrFlags", std::to_string(flags)) +
                array("KeyAttrDataFloat", "0,0,218434821,0") + array("KeyAttrRefCount", "2"),
            add("AnimationCurveNode", "", "", "", 2), axis);
        link(last_ - 1, object, what);
    }

    [[nodiscard]] std::string text(const std::string& settings = {}) const {
        return "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
               "GlobalSettings: {\nProperties70: {\n" +
               settings +
               "}\n}\nObjects: {\n"
               "AnimationStack: 1, \"AnimStack::Rig|Act\", \"\" {\n}\n"
               "AnimationLayer: 2, \"AnimLayer::Base\", \"\" {\n}\n" +
               objects_ + "}\nConnections: {\nC: \"OO\",2,1\n" + links_ + "}\n";
    }

private:
    int last_ = 2;
    std::string objects_;
    std::string links_;
};

}  // namespace populace::test
