#pragma once

#include <random>
#include <string>

namespace populace::fuzz {

class Dice {
public:
    explicit Dice(std::uint32_t seed) : engine_(seed * 0x9E3779B9U) {}

    /// Zero if `count` is.
    std::size_t below(std::size_t count) { return count == 0 ? 0 : engine_() % count; }

    template <class List>
    const auto& pick(const List& list) {
        return list[below(list.size())];
    }

private:
    std::minstd_rand engine_;
};

/// Changes a number, a word, or a whole item of JSON, XML or lines, leaving the syntax sound.
void change_text(std::string& text, Dice& dice);

/// Changes a bit, an integer or a float, or the length.
void change_binary(std::string& bytes, Dice& dice);

}  // namespace populace::fuzz
