#include <protozero/pbf_writer.hpp>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "core/large_buffer.h"
#include "foliage/field_state.h"
#include "load/foliage/field_format.h"
#include "load/foliage/setup_message.h"
#include "populace/load.h"

namespace populace::foliage {
namespace {

void encode_cell(const Cell& cell, std::string& bytes) {
    bytes.clear();
    protozero::pbf_writer out(bytes);
    if (cell.key.layer != 0) out.add_uint32(cell_tag::layer, cell.key.layer);
    if (cell.key.x != 0) out.add_sint32(cell_tag::x, cell.key.x);
    if (cell.key.y != 0) out.add_sint32(cell_tag::y, cell.key.y);
    if (cell.key.z != 0) out.add_sint32(cell_tag::z, cell.key.z);
    for (const auto& [tag, member] :
         {std::pair(cell_tag::species, &PlantRun::species), {cell_tag::counts, &PlantRun::count}}) {
        protozero::packed_field_uint32 list(out, tag);
        for (const PlantRun& run : cell.runs) list.add_element(run.*member);
    }
    const std::vector<Plant> restored = cell.hidden > 0 ? cell.unhidden() : std::vector<Plant>();
    const std::vector<Plant>& plants = cell.hidden > 0 ? restored : cell.plants;
    out.add_bytes(cell_tag::plants, reinterpret_cast<const char*>(plants.data()),
                  plants.size() * sizeof(Plant));
}

}  // namespace

std::uint64_t checksum(std::string_view bytes) {
    return XXH3_64bits(bytes.data(), bytes.size());
}

std::vector<std::byte> encode_field(const Field& field, const FieldSetup& setup) {
    const CellStore& store = FieldAccess::of(field).store;
    std::string part = encode_setup(setup);
    std::size_t most = 64 + part.size() + store.plants() * sizeof(Plant);
    for (const Cell& cell : store.cells()) most += 64 + 10 * cell.runs.size();
    std::vector<std::byte> bytes;
    reserve_large(bytes, most);
    std::string pending(field_mark);
    const auto flush = [&] {
        const std::span<const std::byte> more = std::as_bytes(std::span(pending));
        bytes.insert(bytes.end(), more.begin(), more.end());
        pending.clear();
    };

    protozero::pbf_writer out(pending);
    out.add_uint32(field_tag::version, field_version);
    out.add_bytes(field_tag::setup, part);
    std::vector<std::uint64_t> checksums{checksum(part)};
    for (const auto& [key, index] : store.in_order()) {
        if (store.cells()[index].plants.empty()) continue;
        encode_cell(store.cells()[index], part);
        out.add_bytes(field_tag::cells, part);
        checksums.push_back(checksum(part));
        flush();
    }
    out.add_packed_fixed64(field_tag::checksums, checksums.begin(), checksums.end());
    flush();
    return bytes;
}

}  // namespace populace::foliage

std::vector<std::byte> populace::save_field(const Field& field) {
    return foliage::encode_field(field, field.setup());
}
