#pragma once

#include <filesystem>

#include "core/fail.h"

namespace populace::project {

/// Says which item of the world's file a message is about.
struct Whereabouts {
    std::string text;

    Whereabouts(const std::filesystem::path& world, std::uint32_t line, std::string_view kind,
                std::string_view name)
        : text(fmt::format("{}: line {}: {} '{}'", world.string(), line, kind, name)) {}

    template <class T>
    [[nodiscard]] Result<T> of(Result<T> result) const {
        if (result) return result;
        Error& error = result.error();
        if (!error.file.empty()) error.cause.insert(0, error.file + ": ");
        error.file = text;
        return result;
    }

    void pass_on(const Warnings& noted, Warnings& warnings) const {
        for (const std::string& note : noted) warnings.push_back(text + ": " + note);
    }
};

}  // namespace populace::project
