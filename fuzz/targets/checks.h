#pragma once

#include <filesystem>
#include <span>
#include <string_view>

#include "populace/result.h"

// What all targets share.
namespace populace::fuzz {

/// Throws unless the promise holds.
void require(bool holds, std::string_view promise);

/// An error must give a cause and a remedy, and not pass on a slip of the code as damage.
void check_error(const Error& error);

template <class T>
bool accepted(const Result<T>& result) {
    if (!result) check_error(result.error());
    return result.has_value();
}

/// For a call that has no reason to fail.
template <class T>
void require(const Result<T>& result, std::string_view promise) {
    if (!result) require(false, std::string(promise) + ": " + result.error().message());
}

[[nodiscard]] inline std::span<const std::byte> as_bytes(std::string_view input) {
    return std::as_bytes(std::span(input));
}

[[nodiscard]] inline bool has(std::string_view input, std::string_view part) {
    return input.find(part) != std::string_view::npos;
}

/// Saves the input under that name, in a folder that lasts as long as the process.
[[nodiscard]] std::filesystem::path as_file(std::string_view input, std::string_view name);

}  // namespace populace::fuzz
