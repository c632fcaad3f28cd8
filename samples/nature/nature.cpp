#include "samples/nature/nature.h"

#include <array>
#include <string>

#include "samples/nature/species.h"

namespace populace::samples {
namespace {

struct NamedPlant {
    std::string_view name;
    Model (*make)();
};

constexpr std::array<NamedPlant, 15> named_plants{{
    {"grass", nature::grass},
    {"tall_grass", nature::tall_grass},
    {"poppy", nature::poppy},
    {"daisy", nature::daisy},
    {"buttercup", nature::buttercup},
    {"lupin", nature::lupin},
    {"clover", nature::clover},
    {"fern", nature::fern},
    {"bush", nature::bush},
    {"rose_bush", nature::rose_bush},
    {"rock", nature::rock},
    {"oak", nature::oak},
    {"birch", nature::birch},
    {"cherry", nature::cherry},
    {"spruce", nature::spruce},
}};

}  // namespace

std::vector<std::string_view> plant_names() {
    std::vector<std::string_view> names;
    names.reserve(named_plants.size());
    for (const NamedPlant& plant : named_plants) names.push_back(plant.name);
    return names;
}

Result<Model> plant_model(std::string_view name) {
    std::string choices;
    for (const NamedPlant& plant : named_plants) {
        choices.append(choices.empty() ? "choose from " : ", ").append(plant.name);
        if (plant.name != name) continue;
        Model model = plant.make();
        model.name = model.nodes[0].name = name;
        return model;
    }
    return tl::unexpected(
        Error{{}, "no sample plant is named '" + std::string(name) + "'", choices});
}

}  // namespace populace::samples
