#pragma once

#include <nlohmann/json.hpp>

#include "populace/field_io.h"
#include "populace/internal/editor.h"
#include "project/edit/session.h"
#include "project/edit/shown_field.h"
#include "support/project.h"

namespace populace::test {

inline constexpr const char* road_and_hut =
    R"("roads": [{"points": [[-10, -60], [0, 0], [5, 70]]}],  // A comment.
       "buildings": [{"model": "hut.glb", "at": [-50, -50]}],)";

inline std::vector<glm::dvec3> roots_of(const Field& field) {
    std::vector<glm::dvec3> roots;
    for (const Standing& plant : plants_of(field)) roots.push_back(plant.root);
    return roots;
}

inline std::ptrdiff_t count_near(const std::vector<glm::dvec3>& roots, glm::dvec2 at,
                                 double radius) {
    return std::ranges::count_if(roots, [&](const glm::dvec3& root) {
        return std::hypot(root.x - at.x, root.z - at.y) < radius;
    });
}

inline nlohmann::json json_in(const fs::path& file) {
    return nlohmann::json::parse(read_text(file), nullptr, true, true);
}

/// A project that is open in an editor. No thread pool is used, so that ThreadSanitizer sees all.
class Editing : public ::testing::Test, protected Project {
protected:
    Editing() { executor = std::make_unique<SerialExecutor>(); }

    /// `members` end with a comma.
    void start(const std::string& members = {}) {
        describe(members + R"("version": 1)");
        reopen();
    }

    void reopen(const fs::path& file = {}) {
        editor.reset();
        editor = must(Editor::open(file.empty() ? world : file, 1));
        settle();
    }

    /// Waits, and returns the errors that came up.
    std::string errors() {
        std::string all;
        for (const EditorNotice& notice : editor->wait()) {
            if (notice.level == EditorNotice::Level::error) all += notice.text + '\n';
        }
        for (const EditorNotice& notice : editor->problems()) {
            if (notice.level == EditorNotice::Level::error) all += notice.text + '\n';
        }
        return all;
    }

    void settle() {
        if (const std::string all = errors(); !all.empty()) throw std::runtime_error(all);
    }

    nlohmann::json saved() {
        editor->save();
        settle();
        return json_in(world);
    }

    glm::dvec3 on_ground(double x, double z) const {
        return editor->ground_over({x, 0, z}).value().position;
    }

    void drag(const Brush& brush, glm::dvec2 from, glm::dvec2 to) {
        editor->begin_step();
        must(editor->paint(brush, on_ground(from.x, from.y)));
        must(editor->paint(brush, on_ground(to.x, to.y)));
        editor->end_step();
    }

    void add_plant(const std::string& file) {
        must(editor->add_species(folder / file));
        settle();
    }

    /// The plants that a viewport would draw now.
    std::vector<glm::dvec3> shown() {
        must(field.follow(EditorAccess::of(*editor).scene(), std::chrono::hours(1)));
        return roots_of(field.field());
    }

    /// The plants that a game would get from the saved files.
    std::vector<glm::dvec3> built() {
        return roots_of(
            must(open_map(world, *executor, warnings, {.build = folder / "built"})).land.field);
    }

    std::optional<Editor> editor;
    edit::ShownField field;
};

}  // namespace populace::test
