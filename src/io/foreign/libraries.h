#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "io/foreign/scene.h"

namespace populace::io {

/// The material libraries that assimp asks for. The parent reads them, as it does every file.
class Libraries {
public:
    explicit Libraries(std::filesystem::path model) : model_(std::move(model)) {}

    /// Empty if there is none.
    const std::string& open(const std::string& name);

    void report(const Scene& scene, Warnings& warnings) const;

private:
    std::string read(const std::string& name);

    /// The materials that meshes use, though no library that was read defines them.
    [[nodiscard]] std::vector<std::string> undefined(const Scene& scene) const;

    std::filesystem::path model_;
    std::map<std::string, std::string> texts_;
    std::vector<std::string> missing_;
    Warnings unreadable_;
};

}  // namespace populace::io
