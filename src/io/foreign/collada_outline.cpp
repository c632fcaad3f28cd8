#include "io/foreign/collada_outline.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <set>
#include <vector>

#include "core/limits.h"
#include "io/foreign/damaged.h"

namespace populace::io {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr std::string_view blanks = " \t\r\n";
constexpr std::size_t most_instances = 1'000'000;

/// What lies anywhere inside an element that has an id.
struct Contents {
    std::size_t nodes = 0;
    std::vector<std::string_view> instances;  ///< The ids that they refer to.
};

using Instances = std::map<std::string_view, Contents>;

std::string_view attribute(std::string_view tag, std::string_view name) {
    for (std::size_t open = 0; (open = tag.find_first_of("\"'")) != npos;) {
        const std::size_t close = tag.find(tag[open], open + 1);
        if (close == npos) break;
        std::string_view key = tag.substr(0, open);
        key = key.substr(0, key.find_last_not_of(" \t\r\n=") + 1);
        if (key.substr(key.find_last_of(blanks) + 1) == name) {
            return tag.substr(open + 1, close - open - 1);
        }
        tag.remove_prefix(close + 1);
    }
    return {};
}

std::string unescaped(std::string_view text) {
    constexpr std::array<std::pair<std::string_view, char>, 5> entities{
        {{"&lt;", '<'}, {"&gt;", '>'}, {"&amp;", '&'}, {"&quot;", '"'}, {"&apos;", '\''}}};
    std::string plain;
    while (!text.empty()) {
        const auto* entity = std::ranges::find_if(
            entities, [&](const auto& e) { return text.starts_with(e.first); });
        plain += entity == entities.end() ? text[0] : entity->second;
        text.remove_prefix(entity == entities.end() ? 1 : entity->first.size());
    }
    return plain;
}

/// Cuts the next start or end tag from `rest`, without its brackets. Empty when there is none.
std::string_view next_tag(std::string_view& rest) {
    for (std::size_t open = 0; (open = rest.find('<')) != npos;) {
        rest.remove_prefix(open + 1);
        const std::size_t close = rest.find(rest.starts_with("!--")        ? "-->"
                                            : rest.starts_with("![CDATA[") ? "]]>"
                                                                           : ">");
        if (close == npos) break;
        const std::string_view tag = rest.substr(0, close);
        rest.remove_prefix(close + 1);
        if (!tag.empty() && tag[0] != '!' && tag[0] != '?') return tag;
    }
    return {};
}

/// Adds the nodes that the instances inside `id` make to `total`.
bool expansion_ends(const Instances& instances, std::string_view id, std::size_t depth,
                    std::size_t& total) {
    const auto found = instances.find(id);
    const bool known = found != instances.end();
    if (depth > 0) total += 1 + (known ? found->second.nodes : 0);
    if (depth > limits::json_depth || total > most_instances) return false;
    return !known || std::ranges::all_of(found->second.instances, [&](std::string_view inner) {
        return expansion_ends(instances, inner, depth + 1, total);
    });
}

std::size_t whole_number(std::string_view digits, std::size_t fallback = 0) {
    std::from_chars(digits.data(), digits.data() + digits.size(), fallback);
    return fallback;
}

/// The id that an attribute refers to as `#id`.
std::string_view reference(std::string_view tag, std::string_view name) {
    const std::string_view url = attribute(tag, name);
    return url.substr(url.starts_with('#') ? 1 : 0);
}

/// Compares the counts that assimp trusts to agree.
class Counts {
public:
    /// `owner` is the id of the nearest enclosing element that has one, and `text` the content.
    Result<void> note(std::string_view kind, std::string_view tag, std::string_view owner,
                      std::string_view text) {
        const std::size_t count = whole_number(attribute(tag, "count"));
        if (kind.ends_with("_array")) sizes_[attribute(tag, "id")] = count;
        if (kind == "Name_array" || kind == "IDREF_array") joints_ = count;
        if (kind == "geometry") mesh_ = attribute(tag, "id");
        if (kind == "skin" || kind == "morph") mesh_ = reference(tag, "source");
        if (kind == "morph") aliases_[owner] = mesh_;
        if (kind == "input" && attribute(tag, "semantic") == "POSITION") {
            aliases_[mesh_] = reference(tag, "source");
        }
        if (kind == "accessor") {
            sizes_[owner] = count;
            const std::size_t stride = whole_number(attribute(tag, "stride"), 1);
            const std::size_t offset = whole_number(attribute(tag, "offset"));
            needs_.push_back({reference(tag, "source"),
                              static_cast<double>(count) * static_cast<double>(stride) +
                                  static_cast<double>(offset)});
        }
        if (kind == "vertex_weights") weighted_.push_back({mesh_, static_cast<double>(count)});
        // assimp never gets past any other character in a list of indices.
        if ((kind == "p" || kind == "v" || kind == "vcount") &&
            text.find_first_not_of("0123456789 \t\r\n+-") != npos) {
            return damaged(fmt::format("an index of '{}' is not a whole number", mesh_));
        }
        return kind == "v" ? check_joints(text) : Result<void>{};
    }

    [[nodiscard]] Result<void> check() const {
        for (const auto& [id, count] : needs_) {
            const auto size = size_of(id);
            if (size && *size < count) return damaged(fmt::format("array '{}' is too short", id));
        }
        for (const auto& [id, count] : weighted_) {
            const auto size = size_of(id);
            if (size && *size > count) return damaged(fmt::format("mesh '{}' lacks weights", id));
        }
        return {};
    }

private:
    struct Claim {
        std::string_view id;
        double count;
    };

    /// A morph leads to its mesh, and a mesh to its positions.
    [[nodiscard]] std::optional<double> size_of(std::string_view id) const {
        for (int step = 0; step < 2 && aliases_.contains(id); ++step) id = aliases_.at(id);
        const auto found = sizes_.find(id);
        return found == sizes_.end() ? std::nullopt : std::optional<double>(found->second);
    }

    /// `pairs` lists a joint and a weight for each influence.
    [[nodiscard]] Result<void> check_joints(std::string_view pairs) const {
        for (bool joint = true;; joint = !joint) {
            pairs.remove_prefix(std::min(pairs.find_first_not_of(blanks), pairs.size()));
            if (pairs.empty()) return {};
            const std::string_view word = pairs.substr(0, pairs.find_first_of(blanks));
            if (joint && whole_number(word, joints_) >= joints_) {
                return damaged(
                    fmt::format("the skin of '{}' has weights for a joint that it lacks", mesh_));
            }
            pairs.remove_prefix(word.size());
        }
    }

    std::map<std::string_view, std::size_t> sizes_;
    std::map<std::string_view, std::string_view> aliases_;
    std::vector<Claim> needs_;
    std::vector<Claim> weighted_;
    std::string_view mesh_;
    std::size_t joints_ = 0;
};

}  // namespace

Result<ColladaOutline> outline_collada(std::string_view file) {
    ColladaOutline outline;
    Instances instances;
    Counts counts;
    std::vector<std::string_view> open_ids;
    std::string_view rest = file;
    for (std::string_view tag = next_tag(rest); !tag.empty(); tag = next_tag(rest)) {
        if (tag[0] == '/') {
            if (!open_ids.empty()) open_ids.pop_back();
            continue;
        }
        const std::string_view kind = tag.substr(0, tag.find_first_of(" \t\r\n/"));
        const std::string_view id = attribute(tag, "id");
        const std::string_view name = attribute(tag, "name");
        if (kind == "node" && !name.empty()) outline.names.emplace(unescaped(id), unescaped(name));
        if (kind == "instance_node" || kind == "node") {
            for (const std::string_view above : std::set(open_ids.begin(), open_ids.end())) {
                Contents& contents = instances[above];
                if (kind == "node") ++contents.nodes;
                if (kind != "node") contents.instances.push_back(reference(tag, "url"));
            }
        }
        const std::string_view digits = attribute(tag, "count");
        double count = 0.0;
        std::from_chars(digits.data(), digits.data() + digits.size(), count);
        if (count < 0.0 || count > static_cast<double>(file.size())) {
            return damaged(fmt::format("a <{}> claims {} items", kind, digits));
        }
        const std::string_view owner = open_ids.empty() ? "" : open_ids.back();
        POPULACE_TRY(counts.note(kind, tag, owner, rest.substr(0, rest.find('<'))));
        if (!tag.ends_with('/')) open_ids.push_back(id.empty() ? owner : id);
        if (open_ids.size() > limits::json_depth) {
            return fail(
                fmt::format("its XML nests deeper than the limit of {}", limits::json_depth),
                "flatten the hierarchy, or export it as glTF");
        }
    }
    if (!open_ids.empty()) return damaged("it ends before its closing tags");
    POPULACE_TRY(counts.check());
    // The root element has no id, so the empty id holds every instance.
    if (!expansion_ends(instances, {}, 0, outline.instanced_nodes)) {
        return fail(
            fmt::format(
                "a node instances itself, or its instances make more than the limit of {} nodes",
                most_instances),
            "make the instances real in the tool that made it, and export again");
    }
    return outline;
}

std::string tidy_collada(std::string_view file) {
    std::string text;
    text.reserve(file.size());
    for (std::size_t close = 0; (close = file.find('>')) != std::string_view::npos;) {
        const std::string_view piece = file.substr(0, close + 1);
        text.append(piece);
        if (piece.starts_with("<skin ")) {
            text += "<bind_shape_matrix>1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</bind_shape_matrix>";
        }
        file.remove_prefix(std::min(file.find_first_not_of(" \t\r\n", close + 1), file.size()));
    }
    return text;
}

}  // namespace populace::io
