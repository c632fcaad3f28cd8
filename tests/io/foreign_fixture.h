#pragma once

#include <algorithm>
#include <cmath>

#include "io/readers.h"
#include "populace/image_io.h"
#include "populace/model_io.h"
#include "support/reference.h"
#include "support/testing.h"

namespace populace::test {

using Points = std::vector<glm::dvec3>;
using ::testing::SizeIs;
using ::testing::UnorderedElementsAre;

/// How far a point of either set is from the other set, at worst.
inline double gap(const Points& a, const Points& b) {
    double worst = 0.0;
    for (const auto& [from, to] : {std::pair{&a, &b}, std::pair{&b, &a}}) {
        for (const glm::dvec3& point : *from) {
            double best = HUGE_VAL;
            for (const glm::dvec3& other : *to) best = std::min(best, glm::distance(point, other));
            worst = std::max(worst, best);
        }
    }
    return worst;
}

class Foreign : public ::testing::Test {
protected:
    Result<Model> try_bytes(const std::filesystem::path& path, std::string_view bytes) {
        return io::read_foreign(std::as_bytes(std::span(bytes)), folder / path.string(), warnings);
    }

    Model read(const std::filesystem::path& path, std::string_view bytes) {
        return must(try_bytes(path, bytes));
    }

    Model read_asset(const std::string& relative) {
        const auto path = shared("assets/" + relative);
        return read(path, read_text(path));
    }

    void write_pixels(std::string_view name, const std::vector<glm::u8vec4>& row) {
        must(write_image({"", static_cast<std::uint32_t>(row.size()), 1, row}, folder / name));
    }

    TempFolder folder;
    Warnings warnings;
};

}  // namespace populace::test
