#include <algorithm>

#include <pugixml.hpp>

#include "core/fail.h"
#include "core/limits.h"
#include "io/surveys/points.h"
#include "io/surveys/surveys.h"
#include "io/surveys/text.h"
#include "io/unicode.h"

namespace populace::io::surveys {
namespace {

/// An element's name, without its namespace prefix.
std::string_view tag_of(pugi::xml_node node) {
    const std::string_view name = node.name();
    return name.substr(name.find(':') + 1);
}

pugi::xml_node child_of(pugi::xml_node node, std::string_view tag) {
    return node.find_child([&](pugi::xml_node child) { return tag_of(child) == tag; });
}

std::string_view child_text(pugi::xml_node node, std::string_view tag) {
    return trimmed(child_of(node, tag).text().get());
}

struct DepthCheck : pugi::xml_tree_walker {
    bool for_each(pugi::xml_node& node) override {
        return node.type() != pugi::node_element || depth() < static_cast<int>(limits::json_depth);
    }
};

class GpxReader {
public:
    GpxReader(std::string_view text, Findings& findings) : text_(text), findings_(findings) {}

    Result<Curves> read() {
        POPULACE_TRY(check_point_count(points_announced()));
        pugi::xml_document document;
        POPULACE_TRY(parse(document));
        for (const pugi::xml_node item : document.document_element()) {
            const std::string name = excerpt(composed(child_text(item, "name")));
            if (tag_of(item) == "wpt") findings_.add("waypoints are left out", name);
            if (tag_of(item) == "rte") POPULACE_TRY(add_line(item, "rtept", name));
            if (tag_of(item) == "trk") POPULACE_TRY(add_track(item, name));
        }
        if (curves_.empty()) {
            return fail("it has no track or route with points",
                        "export a track, or join the waypoints into a route");
        }
        project(curves_, findings_);
        for (FileCurve& line : curves_) fill_gaps(line.curve, findings_);
        return std::move(curves_);
    }

private:
    [[nodiscard]] std::ptrdiff_t line_at(std::ptrdiff_t offset) const {
        const std::string_view before = text_.substr(0, offset);
        return 1 + std::count(before.begin(), before.end(), '\n');
    }

    /// Counted in the text, since the tree of too many points would take gigabytes.
    [[nodiscard]] std::size_t points_announced() const {
        std::size_t count = 0;
        for (std::size_t at = text_.find('<'); at != text_.npos; at = text_.find('<', at + 1)) {
            const std::string_view tag = text_.substr(at + 1, 5);
            count += tag == "trkpt" || tag == "rtept" ? 1 : 0;
        }
        return count;
    }

    Result<void> parse(pugi::xml_document& document) const {
        const pugi::xml_parse_result parsed = document.load_buffer(
            text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
        if (!parsed) {
            return fail(fmt::format("line {}: it is not valid XML ({})", line_at(parsed.offset),
                                    parsed.description()),
                        "export it again, or restore it if it was cut short");
        }
        if (DepthCheck check; !document.traverse(check)) {
            return fail(
                fmt::format("its XML nests deeper than the limit of {}", limits::json_depth),
                "export it again");
        }
        const std::string_view root = tag_of(document.document_element());
        if (root == "gpx") return {};
        return fail(fmt::format("it is XML of the kind <{}>, not GPX or SVG", excerpt(root)),
                    "convert it to GPX or GeoJSON");
    }

    Result<void> add_track(pugi::xml_node track, const std::string& name) {
        bool any = false;
        for (const pugi::xml_node segment : track) {
            if (tag_of(segment) != "trkseg") continue;
            POPULACE_TRY(add_line(segment, "trkpt", name));
            any = true;
        }
        return any ? Result<void>() : add_line(track, "trkpt", name);
    }

    Result<void> add_line(pugi::xml_node parent, std::string_view tag, const std::string& name) {
        FileCurve line{.name = name, .recorded = tag == "trkpt"};
        for (const pugi::xml_node node : parent) {
            if (tag_of(node) != tag) continue;
            POPULACE_TRY(add_point(node, line.curve));
            // Garmin keeps the way from one point of a route to the next in an extension.
            for (const pugi::xml_node step :
                 child_of(child_of(node, "extensions"), "RoutePointExtension")) {
                if (tag_of(step) == "rpt") POPULACE_TRY(add_point(step, line.curve));
            }
        }
        if (line.curve.points.empty()) {
            findings_.add("segments and routes with no points are left out", name);
        } else {
            curves_.push_back(std::move(line));
        }
        return {};
    }

    Result<void> add_point(pugi::xml_node node, Curve& curve) {
        POPULACE_TRY(check_point_count(++points_));
        const std::string_view height = child_text(node, "ele");
        const Result<double> lat = number(node, "lat", node.attribute("lat").value(), 90.0);
        const Result<double> lon = number(node, "lon", node.attribute("lon").value(), 360.0);
        const Result<double> ele = height.empty() ? not_given : number(node, "ele", height, 1e9);
        POPULACE_TRY(lat);
        POPULACE_TRY(lon);
        POPULACE_TRY(ele);
        curve.points.push_back({from_plan(*lon, *lat, *ele)});
        return {};
    }

    Result<double> number(pugi::xml_node node, std::string_view what, std::string_view text,
                          double most) const {
        const std::optional<double> value = plain_number(trimmed(text));
        if (value && std::abs(*value) <= most) return *value;
        return fail(
            fmt::format("line {}: the '{}' of point {} is {}", line_at(node.offset_debug()), what,
                        points_, text.empty() ? "missing" : fmt::format("'{}'", excerpt(text))),
            fmt::format("give a number from -{0} to {0}, with a decimal point", most));
    }

    std::string_view text_;
    Findings& findings_;
    Curves curves_;
    std::size_t points_ = 0;
};

}  // namespace

Result<Curves> gpx_curves(std::string_view text, Findings& findings) {
    return GpxReader(text, findings).read();
}

}  // namespace populace::io::surveys
