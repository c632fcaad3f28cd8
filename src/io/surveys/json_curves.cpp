#include <array>

#include <glm/trigonometric.hpp>

#include "core/fail.h"
#include "io/surveys/json_coordinate.h"
#include "io/surveys/surveys.h"

namespace populace::io::surveys {
namespace {

class PathJsonReader {
public:
    Result<Curves> read(const LocatedJson& root) {
        Curves curves(1);
        Curve& curve = curves[0].curve;
        const LocatedJson* points = &root;
        if (root.kind != LocatedJson::Kind::list) {
            read_settings(root, curve);
            points = root.find("points");
        }
        for (const LocatedJson& item : json_.list(points)) curve.points.push_back(point(item));
        POPULACE_TRY(json_.result());
        if (curve.points.empty()) {
            return fail("it has no points", "list them like [[0, 0, 0], [10, 0, 0]]");
        }
        Findings never;  // Every point has a height.
        fill_gaps(curve, never);
        return curves;
    }

private:
    void read_settings(const LocatedJson& root, Curve& curve) {
        json_.version(root, "path", 1);
        as_in_a_world_ = true;
        if (!json_.object(root, "a path", {"points"}, {"version", "curve", "closed"})) return;
        if (const LocatedJson* closed = root.find("closed")) curve.closed = json_.boolean(*closed);
        if (const LocatedJson* kind = root.find("curve")) {
            const std::array<std::string, 4> names{"linear", "smooth", "quadratic", "cubic"};
            constexpr std::array kinds{CurveKind::linear, CurveKind::smooth, CurveKind::quadratic,
                                       CurveKind::cubic};
            const std::uint32_t index = json_.one_of(*kind, "kind of curve", names);
            if (index != none) curve.kind = kinds[index];
        }
    }

    CurvePoint point(const LocatedJson& item) {
        if (item.kind == LocatedJson::Kind::object) return named_point(item);
        const std::vector<LocatedJson>& numbers = item.items;
        if (numbers.size() != 2 && numbers.size() != 3) {
            json_.mismatch(item, R"(a point: [x, y, z], a pair or {"x": 0, "y": 0, "z": 0})");
            return {};
        }
        glm::dvec3 at =
            position(numbers[0], numbers[1], numbers.size() == 3 ? &numbers[2] : nullptr);
        if (numbers.size() == 2 && as_in_a_world_) at.z = 0.0 - at.z;
        return {at, not_given, not_given, not_given};
    }

    CurvePoint named_point(const LocatedJson& item) {
        if (!json_.object(item, "a point", {"x", "y"}, {"z", "roll", "scale", "width"})) return {};
        const auto extra = [&](std::string_view key, float low) {
            const LocatedJson* value = item.find(key);
            if (value == nullptr || value->kind == LocatedJson::Kind::null) return not_given;
            return json_.number(*value, low, 1e6F);
        };
        return {position(*item.find("x"), *item.find("y"), item.find("z")),
                static_cast<float>(glm::radians(double{extra("roll", -1e6F)})),
                extra("scale", 1e-6F), extra("width", 0.0F)};
    }

    glm::dvec3 position(const LocatedJson& x, const LocatedJson& y, const LocatedJson* z) {
        const bool plan = z == nullptr;
        if (plan_.value_or(plan) != plan) {
            json_.refuse(x,
                         plan ? "this point has no z, unlike those before it"
                              : "this point has a z, unlike those before it",
                         "give every point x, y and z, or only x and y for a plan");
        }
        plan_ = plan;
        const double first = json_coordinate(json_, x);
        const double second = json_coordinate(json_, y);
        if (plan) return from_plan(first, second, 0.0);
        return {first, second, json_coordinate(json_, *z)};
    }

    JsonReader json_{{}};
    std::optional<bool> plan_;
    bool as_in_a_world_ = false;  ///< A pair is then [x, z], with z south.
};

}  // namespace

Result<Curves> json_curves(const LocatedJson& root) {
    return PathJsonReader().read(root);
}

}  // namespace populace::io::surveys
