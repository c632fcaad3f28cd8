#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "populace/field.h"

// The `Field` and `Cell` of schemas/foliage.proto.
namespace populace::foliage {

static_assert(std::endian::native == std::endian::little, "records are copied as they are");

/// How every file starts: its first field, `format`.
inline constexpr std::string_view field_mark = "\x0A\x10populace.foliage";
inline constexpr std::uint32_t field_version = 1;

namespace field_tag {
inline constexpr std::uint32_t version = 2, setup = 3, cells = 4, checksums = 5;
}

namespace cell_tag {
inline constexpr std::uint32_t layer = 1, x = 2, y = 3, z = 4, species = 5, counts = 6, plants = 7;
}

[[nodiscard]] std::uint64_t checksum(std::string_view bytes);

/// The file for a field, with `setup`, whose paths may differ, in place of its own.
[[nodiscard]] std::vector<std::byte> encode_field(const Field& field, const FieldSetup& setup);

}  // namespace populace::foliage
