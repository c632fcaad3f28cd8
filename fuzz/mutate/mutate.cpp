#include "mutate/mutate.h"

#include <zlib.h>

#include <algorithm>
#include <cstring>
#include <string_view>
#include <vector>

#include <protozero/pbf_reader.hpp>
#include <protozero/pbf_writer.hpp>

#include "load/foliage/field_format.h"
#include "mutate/changes.h"

namespace populace::fuzz {
namespace {

std::uint32_t little_word(std::string_view bytes, std::size_t at) {
    std::uint32_t word = 0;
    if (at + 4 <= bytes.size()) std::memcpy(&word, &bytes[at], 4);
    return word;
}

std::string word_bytes(std::size_t value) {
    const auto word = static_cast<std::uint32_t>(value);
    return {reinterpret_cast<const char*>(&word), 4};
}

/// Changes the JSON or the binary chunk.
std::string change_glb(const std::string& file, Dice& dice, const Change& change) {
    std::string json = file.substr(20, little_word(file, 12));
    std::string binary = file.substr(std::min(28 + json.size(), file.size()));
    change(binary.empty() || dice.below(5) < 3 ? json : binary);
    json.erase(json.find_last_not_of(' ') + 1);
    json.resize((json.size() + 3) / 4 * 4, ' ');
    return file.substr(0, 8) + word_bytes(28 + json.size() + binary.size()) +
           word_bytes(json.size()) + "JSON" + json + word_bytes(binary.size()) + "BIN" + '\0' +
           binary;
}

/// Changes the settings or one cell.
std::string change_field(const std::string& file, Dice& dice, const Change& change) {
    namespace tag = foliage::field_tag;
    std::vector<std::string> parts;
    try {
        for (protozero::pbf_reader in(file); in.next();) {
            if ((in.tag() == tag::setup || in.tag() == tag::cells) &&
                in.wire_type() == protozero::pbf_wire_type::length_delimited) {
                parts.push_back(in.get_string());
            } else {
                in.skip();
            }
        }
    } catch (const protozero::exception&) {
        parts.emplace_back();
    }
    if (parts.empty() || dice.below(16) == 0) parts.push_back(parts.empty() ? "" : parts.back());
    change(parts[dice.below(2) == 0 ? 0 : dice.below(parts.size())]);

    std::string bytes(foliage::field_mark);
    protozero::pbf_writer out(bytes);
    out.add_uint32(tag::version, foliage::field_version);
    std::vector<std::uint64_t> checksums;
    for (const std::string& part : parts) {
        out.add_bytes(checksums.empty() ? tag::setup : tag::cells, part);
        checksums.push_back(foliage::checksum(part));
    }
    out.add_packed_fixed64(tag::checksums, checksums.begin(), checksums.end());
    return bytes;
}

void mend_png_checksums(std::string& file) {
    for (std::size_t at = 8; at + 12 <= file.size();) {
        const std::size_t length = __builtin_bswap32(little_word(file, at));
        if (length > file.size() - at - 12) return;
        const auto sum = crc32_z(0, reinterpret_cast<const Bytef*>(&file[at + 4]), 4 + length);
        file.replace(at + 8 + length, 4, word_bytes(__builtin_bswap32(sum)));
        at += 12 + length;
    }
}

}  // namespace

std::string mutate(std::string input, std::uint32_t seed, const Change& blind) {
    Dice dice(seed);
    const Change change = [&](std::string& bytes) {
        const bool blindly = dice.below(blind ? 3 : 8) == 0;
        if (blindly && blind) return blind(bytes);
        const bool text = bytes.find('\0') == std::string::npos;
        text && !blindly ? change_text(bytes, dice) : change_binary(bytes, dice);
    };
    if (dice.below(32) != 0) {
        if (input.starts_with("glTF") && input.size() > 20) return change_glb(input, dice, change);
        if (input.starts_with(foliage::field_mark)) return change_field(input, dice, change);
    }
    change(input);
    if (input.starts_with("\x89PNG")) mend_png_checksums(input);
    return input;
}

}  // namespace populace::fuzz
