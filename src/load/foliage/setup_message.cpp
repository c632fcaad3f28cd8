#include "load/foliage/setup_message.h"

#include <cstring>
#include <type_traits>

#include <protozero/pbf_reader.hpp>
#include <protozero/pbf_writer.hpp>

namespace populace::foliage {
namespace {

using Wire = protozero::pbf_wire_type;

template <class T, class... Any>
concept one_of = (std::is_same_v<std::remove_const_t<T>, Any> || ...);

// Each message lists its fields once, for writing and for reading.

void fields(auto& io, one_of<Species> auto& s) {
    io(1, s.name)(2, s.model)(3, s.bounds)(4, s.layer)(5, s.share)(6, s.spacing)(7, s.scale);
    io(8, s.heading)(9, s.tilt)(10, s.clump)(11, s.clump_radius)(12, s.sink);
    io(13, s.color_variation)(14, s.ground_blend)(15, s.sway)(16, s.thin_from)(17, s.thin_until);
    io(18, s.plant_model);
}

void fields(auto& io, one_of<Noise> auto& n) {
    io(1, n.size)(2, n.coverage)(3, n.softness)(4, n.seed)(5, n.invert);
}

void fields(auto& io, one_of<Boundary> auto& corners) {
    io.packed_list(1, corners);
}

void fields(auto& io, one_of<Layer> auto& l) {
    io(1, l.name)(2, l.seed)(3, l.density)(4, l.spacing)(5, l.clearance)(6, l.slope)(7, l.altitude);
    io(8, l.mask)(9, l.mask_area)(10, l.noise)(11, l.keep_in)(12, l.keep_out)(13, l.cell_size);
}

void fields(auto& io, one_of<GroundSource> auto& g) {
    io(1, g.file)(2, g.role)(3, g.scale)(4, g.heightmap.size)(5, g.heightmap.heights);
    io(6, g.heightmap.encoding)(7, g.heightmap.samples);
}

void fields(auto& io, one_of<FieldSetup> auto& s) {
    io(1, s.ground)(2, s.layers)(3, s.species);
}

template <class T>
concept whole = std::is_integral_v<T> || std::is_enum_v<T>;

/// In memory these are what a packed list of their numbers is in the file.
template <class T>
concept packed = one_of<T, Interval, Box, glm::vec2, glm::uvec2, glm::dvec4>;

template <class T>
concept message = one_of<T, Species, Noise, Boundary, Layer, GroundSource, FieldSetup>;

class MessageWriter {
public:
    template <class T>
    static std::string encode(const T& value) {
        MessageWriter io;
        fields(io, value);
        return std::move(io.bytes_);
    }

    template <class T>
    MessageWriter& operator()(std::uint32_t tag, const T& value) {
        add(tag, value);
        return *this;
    }

    void packed_list(std::uint32_t tag, const Boundary& corners) {
        if (!corners.empty()) add_raw(tag, corners.data(), corners.size() * sizeof corners[0]);
    }

private:
    void add_raw(std::uint32_t tag, const void* data, std::size_t size) {
        protozero::pbf_writer(bytes_).add_bytes(tag, static_cast<const char*>(data), size);
    }

    void add(std::uint32_t tag, const std::string& text) {
        if (!text.empty()) add_raw(tag, text.data(), text.size());
    }

    void add(std::uint32_t tag, float value) {
        if (value != 0.0F) protozero::pbf_writer(bytes_).add_float(tag, value);
    }

    void add(std::uint32_t tag, whole auto value) {
        const auto number = static_cast<std::uint64_t>(value);
        if (number != 0) protozero::pbf_writer(bytes_).add_uint64(tag, number);
    }

    void add(std::uint32_t tag, const packed auto& value) { add_raw(tag, &value, sizeof value); }

    void add(std::uint32_t tag, const message auto& value) {
        const std::string bytes = encode(value);
        add_raw(tag, bytes.data(), bytes.size());
    }

    template <packed T>
    void add(std::uint32_t tag, const std::optional<T>& value) {
        if (value) add(tag, *value);
    }

    template <message T>
    void add(std::uint32_t tag, const std::vector<T>& items) {
        for (const T& item : items) add(tag, item);
    }

    std::string bytes_;
};

/// Gives each field protobuf's default, which is zero and not ours.
struct MessageClearer {
    template <class T>
    MessageClearer& operator()(std::uint32_t, T& value) {
        if constexpr (packed<T>) {
            std::memset(static_cast<void*>(&value), 0, sizeof value);
        } else if constexpr (message<T>) {
            fields(*this, value);
        } else {
            value = T{};
        }
        return *this;
    }

    static void packed_list(std::uint32_t, Boundary& corners) { corners.clear(); }
};

class MessageReader {
public:
    template <class T>
    static bool decode(protozero::data_view bytes, T& value) {
        MessageClearer clearer;
        fields(clearer, value);
        MessageReader io(bytes);
        while (io.in_.next()) {
            io.tag_ = io.in_.tag();
            io.taken_ = false;
            fields(io, value);
            if (!io.taken_) return false;
        }
        return true;
    }

    template <class T>
    MessageReader& operator()(std::uint32_t tag, T& value) {
        const Wire wire = whole<T>           ? Wire::varint
                          : one_of<T, float> ? Wire::fixed32
                                             : Wire::length_delimited;
        if (tag == tag_ && in_.wire_type() == wire) taken_ = take(value);
        return *this;
    }

    void packed_list(std::uint32_t tag, Boundary& corners) {
        if (tag != tag_ || in_.wire_type() != Wire::length_delimited) return;
        const protozero::data_view bytes = in_.get_view();
        corners.resize(bytes.size() / sizeof corners[0]);
        taken_ = !corners.empty() && bytes.size() % sizeof corners[0] == 0;
        if (taken_) std::memcpy(corners.data(), bytes.data(), bytes.size());
    }

private:
    explicit MessageReader(protozero::data_view bytes) : in_(bytes) {}

    bool take(std::string& text) { return text = in_.get_string(), true; }
    bool take(float& value) { return value = in_.get_float(), true; }
    bool take(message auto& value) { return decode(in_.get_view(), value); }

    template <whole T>
    bool take(T& value) {
        constexpr std::uint64_t last_enumerator = 2;
        const std::uint64_t number = in_.get_uint64();
        if (std::is_enum_v<T> && number > last_enumerator) return false;
        value = static_cast<T>(number);
        return static_cast<std::uint64_t>(value) == number;
    }

    bool take(packed auto& value) {
        const protozero::data_view bytes = in_.get_view();
        if (bytes.size() == sizeof value)
            std::memcpy(static_cast<void*>(&value), bytes.data(), sizeof value);
        return bytes.size() == sizeof value;
    }

    template <packed T>
    bool take(std::optional<T>& value) {
        return take(value.emplace());
    }

    template <message T>
    bool take(std::vector<T>& items) {
        return take(items.emplace_back());
    }

    protozero::pbf_reader in_;
    std::uint32_t tag_ = 0;
    bool taken_ = false;
};

}  // namespace

std::string encode_setup(const FieldSetup& setup) {
    return MessageWriter::encode(setup);
}

std::optional<FieldSetup> decode_setup(std::string_view bytes) {
    FieldSetup setup;
    if (!MessageReader::decode({bytes.data(), bytes.size()}, setup)) return std::nullopt;
    return setup;
}

}  // namespace populace::foliage
