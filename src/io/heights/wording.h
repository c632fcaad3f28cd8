#pragma once

#include <string>
#include <string_view>

#include <fmt/format.h>

namespace populace::io {

/// Spells a heightmap's options for a message, as the user would give them.
struct HeightWording {
    bool keys = false;  ///< As keys of a JSON file, and not as flags.

    /// `key` is `size`, `heights`, `encoding` or `samples`.
    [[nodiscard]] std::string name(std::string_view key) const {
        if (keys) return fmt::format(R"("{}")", key);
        return fmt::format("--{}{}", key == "encoding" ? "height-" : "", key);
    }

    template <class First, class Second>
    [[nodiscard]] std::string pair(std::string_view key, const First& first,
                                   const Second& second) const {
        if (keys) return fmt::format("{}: [{}, {}]", name(key), first, second);
        return fmt::format("{} {}{}{}", name(key), first, key == "samples" ? 'x' : ',', second);
    }

    [[nodiscard]] std::string heights(double low, double high) const {
        return pair("heights", fmt::format("{:.7g}", low), fmt::format("{:.7g}", high));
    }

    [[nodiscard]] std::string encoding(std::string_view value) const {
        if (keys) return fmt::format(R"({}: "{}")", name("encoding"), value);
        return fmt::format("{} {}", name("encoding"), value);
    }
};

}  // namespace populace::io
