#pragma once

#include <map>
#include <memory>
#include <string>
#include <utility>

#include "io/foreign/scene.h"

namespace populace::io {

/// A decoded image, or null.
using SharedImage = std::shared_ptr<const Image>;

/// The images of a scene, each decoded once.
class Pictures {
public:
    explicit Pictures(const Import& scene) : scene_(scene) {}

    /// The image embedded under that path, or else found beside the model, or else null.
    SharedImage load(const std::string& stored);

    /// glTF's roughness-metal map from two grey images, of which one may be null.
    SharedImage pack_rough_metal(const SharedImage& rough, const SharedImage& metal);

    /// Warns of the images that `load` could not give.
    void report(Warnings& warnings) const;

private:
    SharedImage read(const std::string& stored);

    const Import& scene_;
    std::map<std::string, SharedImage> loaded_;
    std::map<std::pair<SharedImage, SharedImage>, SharedImage> packed_;
    std::vector<std::string> missing_;
    std::map<std::string, std::vector<std::string>> unreadable_;  ///< By the cause.
};

/// What follows the last slash or backslash.
[[nodiscard]] std::string base_name(const std::string& stored);

/// `base`, or white if that is null, with the mask's alpha; or its grey, if it has no alpha.
[[nodiscard]] SharedImage with_opacity(const SharedImage& base, const SharedImage& mask);

/// `mask` for a cut-out, whose partial alpha is only its edges.
[[nodiscard]] AlphaMode alpha_mode_of(const Image& image);

[[nodiscard]] bool is_grey(const Image& image);

}  // namespace populace::io
