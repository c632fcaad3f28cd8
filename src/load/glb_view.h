#pragma once

#include <cstdint>
#include <limits>
#include <stdexcept>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "load/container.h"
#include "populace/image.h"
#include "populace/material.h"

namespace populace {

/// Reads the plain subset of glTF that our own writers use: one buffer, dense accessors and
/// embedded images. Anything else throws `std::exception`, which a loader turns into an error.
class GlbView {
public:
    using Json = nlohmann::json;

    explicit GlbView(const Container& container);

    [[nodiscard]] const Json& json() const { return json_; }
    [[nodiscard]] std::size_t binary_size() const { return binary_.size(); }

    /// The entry of a top-level list that `index` refers to.
    [[nodiscard]] const Json& entry(const char* list, const Json& index) const;

    [[nodiscard]] Bytes view(const Json& index) const;

    /// An accessor of `width` components, as floats. Normalised integers come out from 0 to 1.
    [[nodiscard]] std::vector<float> floats(const Json& index, std::size_t width) const;
    [[nodiscard]] std::vector<std::uint32_t> integers(const Json& index, std::size_t width) const;

    /// An accessor as floats or vectors of floats.
    template <class T>
    [[nodiscard]] std::vector<T> vectors(const Json& index) const {
        const std::vector<float> flat = floats(index, T::length());
        std::vector<T> out(flat.size() / T::length());
        for (std::size_t i = 0; i < flat.size(); ++i)
            out[i / T::length()][i % T::length()] = flat[i];
        return out;
    }

    [[nodiscard]] std::vector<Image> images() const;
    [[nodiscard]] std::vector<Material> materials() const;

private:
    template <class T>
    std::vector<T> components(const Json& index, std::size_t width) const;
    [[nodiscard]] std::optional<Texture> texture(const Json& owner, const char* key) const;

    Json json_;
    Bytes binary_;
};

/// What an exception says, without the JSON library's code for it.
[[nodiscard]] inline std::string_view cause_of(const std::exception& fault) {
    std::string_view cause = fault.what();
    if (cause.starts_with("[json.")) cause.remove_prefix(cause.find("] ") + 2);
    return cause;
}

/// Throws unless `T` holds the value. The JSON library itself would round it, or wrap it.
template <class T>
[[nodiscard]] T exact_integer(const nlohmann::json& value) {
    using Limits = std::numeric_limits<T>;
    const bool fits =
        value.is_number_unsigned()
            ? value.get<std::uint64_t>() <= std::uint64_t{Limits::max()}
            : value.is_number_integer() && value.get<std::int64_t>() >= std::int64_t{Limits::min()};
    if (!fits) throw std::runtime_error("a whole number has a fraction, or is out of range");
    return value.get<T>();
}

/// A whole number that fits 32 bits.
[[nodiscard]] std::uint32_t whole_number(const nlohmann::json& value);

[[nodiscard]] float finite_number(const nlohmann::json& value);

/// An array of as many finite numbers as `T` has components.
template <class T>
[[nodiscard]] T vector_from(const nlohmann::json& array) {
    T vector{};
    for (int i = 0; i < T::length(); ++i) vector[i] = finite_number(array.at(i));
    return vector;
}

}  // namespace populace
