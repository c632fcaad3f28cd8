#include "core/fail.h"
#include "populace/thread_pool.h"
#include "project/edit/picking.h"
#include "project/edit/session.h"

// Opening, the history, files and maps.
namespace populace {

Result<Editor> Editor::open(const std::filesystem::path& file, unsigned threads) {
    Result<edit::Document> document = edit::Document::identify(file);
    POPULACE_TRY(document);
    Result<edit::Opened> opened = edit::read_draft(*document, *make_thread_pool(threads));
    POPULACE_TRY(opened);
    return Editor(std::make_unique<State>(std::move(*document), std::move(*opened), threads));
}

Editor::Editor(std::unique_ptr<State> state) : state_(std::move(state)) {}
Editor::Editor(Editor&&) noexcept = default;
Editor& Editor::operator=(Editor&&) noexcept = default;
Editor::~Editor() = default;

Editor::Kind Editor::kind() const {
    return state_->keeper.document().kind;
}

const std::filesystem::path& Editor::file() const {
    return state_->keeper.document().file;
}

std::vector<EditorNotice> Editor::update() {
    state_->update(false);
    return std::exchange(state_->notices, {});
}

std::vector<EditorNotice> Editor::wait() {
    // Work that was under way may have missed a change, and an autosave holds up the look at files.
    for (const bool urgent : {false, true, true}) {
        for (state_->update(urgent); state_->busy(); state_->update(false))
            std::this_thread::sleep_for(std::chrono::microseconds(500));
    }
    return std::exchange(state_->notices, {});
}

std::optional<EditorProgress> Editor::progress() const {
    return state_->progress();
}

void Editor::cancel() {
    state_->cancel();
}

void Editor::resume() {
    state_->cancelled = false;
}

bool Editor::cancelled() const {
    return state_->cancelled;
}

bool Editor::ready() const {
    return kind() == Kind::character ? state_->troupe->room != nullptr
                                     : state_->land->works != nullptr;
}

std::optional<Error> Editor::failure() const {
    if (ready()) return std::nullopt;
    return kind() == Kind::character ? state_->troupe->no_room : state_->land->failure;
}

std::vector<EditorNotice> Editor::problems() const {
    std::vector<EditorNotice> all;
    for (const auto* some : {&state_->land->problems, &state_->troupe->problems}) {
        for (const EditorNotice& notice : *some) {
            if (std::ranges::count(all, notice) == 0) all.push_back(notice);
        }
    }
    return all;
}

void Editor::begin_step() {
    end_step();
    state_->history.begin();
}

void Editor::end_step() {
    state_->end_step(true);
}

void Editor::cancel_step() {
    state_->end_step(false);
}

std::string Editor::next_undo() const {
    const edit::History::Step* step = state_->history.next_undo();
    return step != nullptr ? step->name : "";
}

std::string Editor::next_redo() const {
    const edit::History::Step* step = state_->history.next_redo();
    return step != nullptr ? step->name : "";
}

void Editor::undo() {
    end_step();
    const edit::History::Step* step = state_->history.next_undo();
    if (step != nullptr) state_->map = step->map;
    state_->history.undo();
    if (step != nullptr && step->reload) state_->keeper.spurn(state_->draft());
    state_->follow();
}

void Editor::redo() {
    end_step();
    if (const edit::History::Step* step = state_->history.next_redo()) state_->map = step->map;
    state_->history.redo();
    state_->follow();
}

bool Editor::modified() const {
    if (kind() == Kind::character)
        return state_->draft().outfit && state_->exported != std::pair(outfit(), dress_mode());
    return state_->keeper.modified(state_->draft());
}

void Editor::save() {
    if (kind() == Kind::character)
        return state_->tell(fail("an outfit is not saved in its file", "export it instead"));
    state_->keeper.request_save(state_->draft());
}

bool Editor::saving() const {
    return state_->keeper.saving();
}

bool Editor::can_recover() const {
    return state_->keeper.can_recover();
}

Result<void> Editor::recover() {
    end_step();
    return state_->keeper.recover().map(
        [&](edit::Draft&& draft) { state_->commit("recover", std::move(draft)); });
}

void Editor::discard_autosave() {
    state_->keeper.discard_autosave(state_->draft());
}

std::vector<std::string> Editor::maps() const {
    std::vector<std::string> names;
    for (const world::MapPlan& plan : state_->draft().world->plan.maps)
        names.push_back(plan.map.name);
    return names;
}

std::uint32_t Editor::map() const {
    return state_->map;
}

Result<void> Editor::set_map(std::uint32_t index) {
    POPULACE_TRY(edit::check_index("map", index, maps().size()));
    end_step();
    state_->map = index;
    state_->follow();
    return {};
}

std::vector<Viewpoint> Editor::cameras() const {
    std::vector<Viewpoint> cameras = state_->plan().map.cameras;
    Viewpoint& all = cameras.emplace_back(Viewpoint{"overview", {0, 8, 12}, {0, 0, 0}});
    if (const auto& works = state_->land->works) {
        const foliage::Extent& box = works->terrain->data().paintable.bounds();
        all.look_at = (box.min + box.max) / 2.0;
        all.look_at = ground_over(all.look_at).value_or(GroundPoint{all.look_at}).position;
        all.eye = all.look_at + glm::dvec3(0, 0.6, 0.8) * glm::distance(box.min, box.max);
    }
    return cameras;
}

std::optional<GroundPoint> Editor::pick(const glm::dvec3& origin,
                                        const glm::dvec3& direction) const {
    const auto& works = state_->land->works;
    if (!works || !std::isnormal(glm::length(direction)) || !std::isfinite(glm::length(origin)))
        return std::nullopt;
    return edit::pick_ground(*works, origin, direction);
}

std::optional<GroundPoint> Editor::ground_over(const glm::dvec3& point) const {
    const auto& works = state_->land->works;
    if (!works || !std::isfinite(glm::length(point))) return std::nullopt;
    return works->roads.site().ground_at(point);
}

}  // namespace populace
