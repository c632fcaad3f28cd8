#include "world/habits.h"

#include <algorithm>
#include <map>

#include "core/names.h"

namespace populace {
namespace {

bool mentions(const std::string& name, std::initializer_list<std::string_view> words) {
    const std::string lower = lower_case(name);
    return std::any_of(words.begin(), words.end(), [&](std::string_view word) {
        return lower.find(word) != std::string::npos;
    });
}

bool is_calm(const std::string& name) {
    return mentions(name, {"idle", "walk"}) &&
           !mentions(name, {"lie", "lay", "sit", "jump", "back", "crouch", "swim", "climb", "melee",
                            "aim", "hit"});
}

template <class Test>
std::vector<std::uint32_t> indices_where(std::span<const std::string> names, const Test& test) {
    std::vector<std::uint32_t> found;
    for (std::uint32_t i = 0; i < names.size(); ++i) {
        if (test(names[i])) found.push_back(i);
    }
    return found;
}

}  // namespace

std::vector<std::uint32_t> choose_clips(std::span<const std::string> names,
                                        std::span<const std::string> patterns) {
    if (!patterns.empty()) {
        return indices_where(names, [&](const std::string& name) {
            return std::any_of(patterns.begin(), patterns.end(),
                               [&](const std::string& glob) { return glob_match(glob, name); });
        });
    }
    std::vector<std::uint32_t> found = indices_where(names, is_calm);
    if (found.empty()) {
        found = indices_where(names, [](const std::string& name) {
            return !mentions(name, {"death", "dead", "dying", "t-pose", "tpose", "rest"});
        });
    }
    return found.empty() ? indices_where(names, [](const std::string&) { return true; }) : found;
}

std::vector<std::vector<std::uint32_t>> props_by_hand(std::span<const Part> parts) {
    std::map<std::string, std::vector<std::uint32_t>> held;
    // The hand of a robot made only of rigid pieces holds its own fingers, not props.
    const auto skinned = [](const Part& part) { return part.holder.empty(); };
    if (std::none_of(parts.begin(), parts.end(), skinned)) return {};
    for (std::uint32_t p = 0; p < parts.size(); ++p) {
        if (mentions(parts[p].holder, {"hand", "weapon", "prop", "grip", "fist"})) {
            held[parts[p].holder].push_back(p);
        }
    }
    std::vector<std::vector<std::uint32_t>> hands;
    for (auto& [holder, props] : held) {
        if (props.size() > 1) hands.push_back(std::move(props));
    }
    return hands;
}

}  // namespace populace
