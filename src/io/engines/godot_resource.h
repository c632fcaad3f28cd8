#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "populace/executor.h"
#include "populace/space.h"

// Godot 4's resources and scenes, and their files.
namespace populace::io::godot {

struct Resource;
struct Value;

using Ref = std::shared_ptr<const Resource>;
using Array = std::vector<Value>;

/// Godot sets them in order. It is also a dictionary, whose keys are text.
using Properties = std::vector<std::pair<std::string, Value>>;

/// A vector, box, transform or colour.
struct Numbers {
    const char* type;
    std::uint32_t binary_tag;
    std::vector<double> values;
};

struct Value : std::variant<bool, std::int64_t, double, std::string, Numbers, Ref, Array,
                            Properties, std::vector<std::byte>, std::vector<std::int32_t>,
                            std::vector<float>, std::vector<std::string>> {
    using variant::variant;

    template <class Visitor>
    void visit(const Visitor& visitor) const {
        std::visit(visitor, static_cast<const variant&>(*this));
    }
};

[[nodiscard]] Value vector(const glm::vec2& v);
[[nodiscard]] Value vector(const glm::vec3& v);
[[nodiscard]] Value vector(const glm::vec4& v);
[[nodiscard]] Value aabb(const Box& box);
[[nodiscard]] Value transform(const glm::mat3& basis, const glm::dvec3& origin);

/// Godot's colours are sRGB.
[[nodiscard]] Value color(const glm::vec3& linear);

struct Resource {
    std::string type;
    Properties properties;

    /// From the export's folder. If it is empty, the resource lies inside the file that uses it.
    std::string file;
};

[[nodiscard]] Ref resource(std::string type, Properties properties, std::string file = {});

struct Node {
    std::string name;  ///< Unlike those of its siblings, and without any of `.:@/"%`.
    std::string type;  ///< Empty for an instance.
    Properties properties;
    std::vector<Node> children;
    Ref instance;  ///< A scene.
};

/// `text` with `_` for each zero, and each byte that is not UTF-8. Godot would refuse the file.
[[nodiscard]] std::string well_formed(std::string_view text);

using Through = bool (*)(const Resource&);

/// The resources that those properties or nodes use, each after those that it uses. The walk goes
/// on through one that has a file of its own only if `through` says so.
[[nodiscard]] std::vector<Ref> used_by(const Properties& properties, Through through);
[[nodiscard]] std::vector<Ref> used_by(const Node& root, Through through);

/// A `.tscn` at the top of the export's folder, and a `.tres`. Their paths are relative.
[[nodiscard]] std::vector<std::byte> encode_text(const Node& root, Executor& executor);
[[nodiscard]] std::vector<std::byte> encode_text(const Resource& main);

/// A `.res` or `.scn`. It holds all that it uses, since Godot's binary loader takes a relative path
/// to start from the top of the project.
[[nodiscard]] std::vector<std::byte> encode_binary(const Resource& main);

inline constexpr std::size_t most_packed_nodes = 250'000;

/// A scene without instances, of that many nodes at most, for `encode_binary`.
[[nodiscard]] Ref packed_scene(const Node& root, std::string file);

}  // namespace populace::io::godot
