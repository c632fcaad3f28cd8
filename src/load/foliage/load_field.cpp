#include <cstring>

#include <protozero/pbf_reader.hpp>

#include "core/fail.h"
#include "core/limits.h"
#include "foliage/field_state.h"
#include "load/foliage/field_format.h"
#include "load/foliage/setup_message.h"
#include "populace/load.h"

namespace populace {
namespace foliage {
namespace {

using protozero::tag_and_type;

constexpr auto varint = protozero::pbf_wire_type::varint;
constexpr auto delimited = protozero::pbf_wire_type::length_delimited;

tl::unexpected<Error> damaged_field(std::string_view how) {
    return fail(fmt::format("it is damaged: {}", how),
                "restore it from a copy; if Git holds it, mark *.foliage as binary");
}

std::string_view text_of(protozero::pbf_reader& in) {
    const protozero::data_view view = in.get_view();
    return {view.data(), view.size()};
}

/// The messages of a file, not yet decoded.
struct FieldParts {
    std::string_view setup;
    std::vector<std::string_view> cells;
    std::string_view checksums;

    /// Part 0 is the setup, and the cells follow.
    [[nodiscard]] bool sound(std::size_t part) const {
        std::uint64_t stored = 0;
        std::memcpy(&stored, checksums.data() + part * sizeof stored, sizeof stored);
        return stored == checksum(part == 0 ? setup : cells[part - 1]);
    }
};

Result<FieldParts> split_field(std::string_view bytes) {
    if (!bytes.starts_with(field_mark)) {
        if (bytes.starts_with("version https://git-lfs"))
            return fail("it is a Git LFS pointer, not the field itself", "run `git lfs pull`");
        return fail(bytes.empty() ? "the file is empty"
                                  : "it is not a foliage field, or its start is damaged",
                    "give a .foliage that `populace scatter` wrote");
    }
    protozero::pbf_reader in(bytes.data() + field_mark.size(), bytes.size() - field_mark.size());
    const bool numbered =
        in.next() && in.tag_and_type() == tag_and_type(field_tag::version, varint);
    const std::uint64_t version = numbered ? in.get_uint64() : 0;
    if (version == 0) return damaged_field("it has no version");
    if (version > field_version) {
        return fail(
            fmt::format("it is a field of version {}, and this Populace reads up to version {}",
                        version, field_version),
            "update Populace");
    }
    FieldParts parts;
    while (in.next()) {
        const std::uint32_t tag =
            in.wire_type() == delimited && parts.checksums.empty() ? in.tag() : 0;
        if (tag == field_tag::setup) {
            parts.setup = text_of(in);
        } else if (tag == field_tag::cells) {
            parts.cells.push_back(text_of(in));
        } else if (tag == field_tag::checksums) {
            parts.checksums = text_of(in);
        } else {
            return damaged_field("it has a part that its version does not");
        }
    }
    if (parts.checksums.size() != 8 * (parts.cells.size() + 1))
        return damaged_field("it is cut short, or cells are missing");
    return parts;
}

struct StoredCell {
    CellKey key;
    std::vector<std::uint32_t> species;
    std::vector<std::uint32_t> counts;
    std::string_view plants;
};

std::optional<StoredCell> parse_cell(std::string_view bytes) {
    StoredCell cell;
    const auto append = [](std::vector<std::uint32_t>& list, auto range) {
        for (const std::uint32_t item : range) list.push_back(item);
    };
    protozero::pbf_reader in(bytes.data(), bytes.size());
    while (in.next()) {
        switch (in.tag_and_type()) {
            case tag_and_type(cell_tag::layer, varint):
                cell.key.layer = in.get_uint32();
                break;
            case tag_and_type(cell_tag::x, varint):
                cell.key.x = in.get_sint32();
                break;
            case tag_and_type(cell_tag::y, varint):
                cell.key.y = in.get_sint32();
                break;
            case tag_and_type(cell_tag::z, varint):
                cell.key.z = in.get_sint32();
                break;
            case tag_and_type(cell_tag::species, delimited):
                append(cell.species, in.get_packed_uint32());
                break;
            case tag_and_type(cell_tag::counts, delimited):
                append(cell.counts, in.get_packed_uint32());
                break;
            case tag_and_type(cell_tag::plants, delimited):
                cell.plants = text_of(in);
                break;
            default:
                return std::nullopt;
        }
    }
    return cell;
}

/// Empty if the cell does not agree with itself or with the setup.
std::optional<Cell> decode_cell(std::string_view bytes, const FieldSetup& setup) try {
    const std::optional<StoredCell> stored = parse_cell(bytes);
    if (!stored || stored->species.empty() || stored->species.size() != stored->counts.size() ||
        stored->key.layer >= setup.layers.size())
        return std::nullopt;
    Cell cell = empty_cell(Tiling::of(setup, stored->key.layer), stored->key);
    std::uint64_t count = 0;
    for (std::size_t r = 0; r < stored->species.size(); ++r) {
        const std::uint32_t species = stored->species[r];
        if (species >= setup.species.size() || setup.species[species].layer != cell.key.layer ||
            stored->counts[r] == 0 || (r > 0 && species <= stored->species[r - 1]))
            return std::nullopt;
        cell.runs.push_back({species, static_cast<std::uint32_t>(count), stored->counts[r]});
        count += stored->counts[r];
    }
    if (count * sizeof(Plant) != stored->plants.size() ||
        glm::length(cell.origin) > 2 * limits::coordinate)
        return std::nullopt;
    cell.plants.resize(count);
    std::memcpy(cell.plants.data(), stored->plants.data(), stored->plants.size());
    std::uint32_t bits = 0;
    for (const Plant& plant : cell.plants) bits |= plant.x | plant.z;
    if (bits >> cell.shift != 0) return std::nullopt;
    cell.finish();
    return cell;
} catch (const protozero::exception&) {
    return std::nullopt;
}

Result<Field> decode_field(std::string_view bytes, Executor& executor) {
    POPULACE_TRY(check_plant_count(static_cast<double>(bytes.size()) / (sizeof(Plant) + 1)));
    const Result<FieldParts> parts = split_field(bytes);
    POPULACE_TRY(parts);
    if (!parts->sound(0)) return damaged_field("its settings do not match their checksum");
    std::optional<FieldSetup> setup = decode_setup(parts->setup);
    if (!setup) return damaged_field("its settings are not those of its version");
    Result<Field> field = Field::create(std::move(*setup));
    POPULACE_TRY(field);

    FieldData& data = FieldAccess::of(*field);
    std::vector<std::optional<Cell>> cells(parts->cells.size());
    executor.for_each(cells.size(), [&](std::size_t c, unsigned) {
        if (parts->sound(c + 1)) cells[c] = decode_cell(parts->cells[c], data.setup);
    });
    for (std::size_t c = 0; c < cells.size(); ++c) {
        std::optional<Cell>& cell = cells[c];
        if (!cell || data.store.find(cell->key) != nullptr) {
            return damaged_field(
                fmt::format("cell {} of {} {}", c + 1, cells.size(),
                            parts->sound(c + 1) ? "is malformed" : "does not match its checksum"));
        }
        data.put(std::move(*cell));
    }
    return field;
}

}  // namespace
}  // namespace foliage

Result<Field> load_field(std::span<const std::byte> bytes, Executor& executor) {
    try {
        return foliage::decode_field({reinterpret_cast<const char*>(bytes.data()), bytes.size()},
                                     executor);
    } catch (const protozero::exception&) {
        return foliage::damaged_field("it is cut short, or is not protobuf throughout");
    }
}

}  // namespace populace
