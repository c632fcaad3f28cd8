#include "io/foreign/pictures.h"

#include <algorithm>
#include <cstdlib>
#include <span>

#include <fmt/format.h>

#include "core/names.h"
#include "io/files.h"
#include "populace/image_io.h"

namespace populace::io {
namespace {

/// A white image as large as the larger of two, of which one may be null.
Image canvas_for(const SharedImage& first, const SharedImage& second, const char* suffix) {
    Image canvas{(first ? first : second)->name + suffix};
    for (const SharedImage& image : {first, second}) {
        if (!image) continue;
        canvas.width = std::max(canvas.width, image->width);
        canvas.height = std::max(canvas.height, image->height);
    }
    canvas.pixels.assign(std::size_t{canvas.width} * canvas.height, glm::u8vec4(255));
    return canvas;
}

/// Stretches one channel of `source`, unless that is null, over one of `canvas`.
void copy_channel(const SharedImage& source, int from, Image& canvas, int to) {
    if (!source) return;
    for (std::size_t y = 0; y < canvas.height; ++y) {
        const auto* row = &source->pixels[y * source->height / canvas.height * source->width];
        for (std::size_t x = 0; x < canvas.width; ++x) {
            canvas.pixels[y * canvas.width + x][to] = row[x * source->width / canvas.width][from];
        }
    }
}

Result<Image> decode_embedded(Image image) {
    return decode_image(image).map([&] { return std::move(image); });
}

/// By its path, its index as `*2`, or else its base name, which two folders may share.
const Image* find_embedded(std::span<const Image> images, const std::string& stored) {
    if (const auto index = index_of(images, stored); index != none) return &images[index];
    if (stored.starts_with('*')) {
        const std::size_t index = std::strtoul(&stored[1], nullptr, 10);
        return index < images.size() ? &images[index] : nullptr;
    }
    const auto found = std::ranges::find(images, base_name(stored),
                                         [](const Image& image) { return base_name(image.name); });
    return found == images.end() ? nullptr : &*found;
}

}  // namespace

SharedImage Pictures::load(const std::string& stored) {
    const auto [entry, fresh] = loaded_.try_emplace(stored);
    if (fresh) entry->second = read(stored);
    return entry->second;
}

SharedImage Pictures::read(const std::string& stored) {
    const std::string name = base_name(stored);
    const Image* embedded = find_embedded(scene_.embedded, stored);
    Result<Image> image = tl::unexpected(Error{});
    if (embedded != nullptr) {
        image = decode_embedded(*embedded);
    } else if (const auto found = find_beside(scene_.path, stored)) {
        image = read_image(*found);
    } else {
        missing_.push_back(name);
        return nullptr;
    }
    if (!image) {
        unreadable_[image.error().cause].push_back(name);
        return nullptr;
    }
    image->name = name.substr(0, name.rfind('.'));
    return std::make_shared<const Image>(std::move(*image));
}

SharedImage Pictures::pack_rough_metal(const SharedImage& rough, const SharedImage& metal) {
    SharedImage& packed = packed_[{rough, metal}];
    if (packed) return packed;
    // One image in both slots is packed already, in glTF's channels.
    if (rough == metal) return packed = rough;
    Image canvas = canvas_for(rough, metal, "_rough_metal");
    copy_channel(rough, 1, canvas, 1);
    copy_channel(metal, 2, canvas, 2);
    return packed = std::make_shared<const Image>(std::move(canvas));
}

void Pictures::report(Warnings& warnings) const {
    if (!missing_.empty()) {
        warnings.push_back(fmt::format("cannot find the texture {}; put textures beside the model",
                                       quoted_list(missing_)));
    }
    for (const auto& [cause, names] : unreadable_) {
        warnings.push_back(
            fmt::format("cannot decode the texture {}: {}; save textures as PNG or JPEG",
                        quoted_list(names), cause));
    }
}

std::string base_name(const std::string& stored) {
    return stored.substr(stored.find_last_of("/\\") + 1);
}

SharedImage with_opacity(const SharedImage& base, const SharedImage& mask) {
    if (base == mask) return base;
    Image canvas = canvas_for(base, mask, "_alpha");
    for (int channel = 0; channel < 3; ++channel) copy_channel(base, channel, canvas, channel);
    copy_channel(mask, alpha_mode_of(*mask) == AlphaMode::opaque ? 1 : 3, canvas, 3);
    return std::make_shared<const Image>(std::move(canvas));
}

AlphaMode alpha_mode_of(const Image& image) {
    std::size_t clear = 0;
    std::size_t partial = 0;
    for (const glm::u8vec4& pixel : image.pixels) {
        clear += pixel.a < 16 ? 1 : 0;
        partial += pixel.a >= 16 && pixel.a < 240 ? 1 : 0;
    }
    if (clear + partial == 0) return AlphaMode::opaque;
    return partial * 4 <= clear ? AlphaMode::mask : AlphaMode::blend;
}

bool is_grey(const Image& image) {
    return std::ranges::all_of(image.pixels, [](const glm::u8vec4& pixel) {
        return std::abs(pixel.r - pixel.b) < 16 && std::abs(pixel.g - pixel.b) < 16;
    });
}

}  // namespace populace::io
