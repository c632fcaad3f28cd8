#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "populace/field_setup.h"

// The `Setup` of schemas/foliage.proto.
namespace populace::foliage {

/// The bytes that protobuf's own encoder would write.
[[nodiscard]] std::string encode_setup(const FieldSetup& setup);

/// Empty if it has a field that is unknown or malformed. It may also throw `protozero::exception`.
[[nodiscard]] std::optional<FieldSetup> decode_setup(std::string_view bytes);

}  // namespace populace::foliage
