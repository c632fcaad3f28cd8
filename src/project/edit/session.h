#pragma once

#include <chrono>

#include "project/edit/cast_maker.h"
#include "project/edit/erasure_log.h"
#include "project/edit/history.h"
#include "project/edit/keeper.h"
#include "project/edit/land_maker.h"
#include "project/edit/layout.h"
#include "project/edit/painter.h"
#include "project/edit/palette.h"

namespace populace {
namespace edit {

/// What stands behind `Editor`: the history, and the workers that follow it.
class Session {
public:
    Session(Document document, Opened opened, unsigned threads);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session();

    [[nodiscard]] const Draft& draft() const { return history.now(); }
    [[nodiscard]] const world::MapPlan& plan() const { return draft().world->plan.maps[map]; }

    /// The cast that the map has, or would get. Null if the world has none.
    [[nodiscard]] const world::CastPlan* cast() const;

    /// Where the map is in the world's text.
    [[nodiscard]] io::JsonPath map_path() const;

    /// A path as JSON, from the world's folder.
    [[nodiscard]] std::string path_json(const std::filesystem::path& path) const;

    /// A draft with the world's text changed. It fails if that is no longer a valid world.
    [[nodiscard]] Result<Draft> rewritten(
        Draft from, const std::function<void(io::JsonDocument&)>& change) const;

    void commit(std::string name, Draft next);

    /// Commits `rewritten`.
    [[nodiscard]] Result<void> rewrite(std::string name,
                                       const std::function<void(io::JsonDocument&)>& change);

    /// Call it after the history has moved, or the map has changed.
    void follow();

    using Command = std::function<Result<void>()>;

    /// Runs `work` in the background, and then the command that it returns, between steps.
    void prepare(std::string task, std::function<Result<Command>(Executor&, Warnings&)> work);

    /// Applies the dabs that wait, for about that long.
    [[nodiscard]] Result<void> paint_for(std::chrono::duration<double> time);

    /// Without `keep`, the step's commands are taken back.
    void end_step(bool keep);

    /// If it is `urgent`, it looks for changed files and autosaves without the usual delay.
    void update(bool urgent);
    [[nodiscard]] bool busy() const;
    [[nodiscard]] std::optional<EditorProgress> progress() const;
    void cancel();
    void tell(const Result<void>& result, const Warnings& warnings = {});

    /// These are brought up to date when they are asked for.
    [[nodiscard]] const std::shared_ptr<const Scene>& scene();
    [[nodiscard]] const Layout& layout() { return static_cast<void>(scene()), layout_; }
    [[nodiscard]] const Palette& palette();

    /// The draft's, if it suits the wardrobe, or else the default one.
    [[nodiscard]] Outfit outfit() const;

    History history;
    std::uint32_t map = 0;
    std::shared_ptr<const Land> land = std::make_shared<Land>();
    std::shared_ptr<const Troupe> troupe = std::make_shared<Troupe>();
    std::vector<EditorNotice> notices;
    bool cancelled = false;

    DabQueue dabs;
    std::map<std::uint32_t, Painter> painters;  ///< By bed.
    ErasureLog erasures;
    std::optional<std::pair<Outfit, DressMode>> exported;

    Keeper keeper;

private:
    void reload(Opened opened);
    void start_makers(bool look);

    Layout layout_;
    std::shared_ptr<const Scene> scene_;
    std::optional<Palette> palette_;
    std::shared_ptr<const Land> made_;  ///< The last, which may be of another map.
    std::deque<std::pair<std::uint32_t, Command>> commands_;  ///< With the map that each is for.
    bool land_stale_ = true;
    std::optional<std::string> cast_recipe_;
    std::chrono::steady_clock::time_point looked_;

    LandMaker land_maker_;
    CastMaker cast_maker_;
    Worker land_worker_;
    Worker cast_worker_;
    Worker errand_worker_;
};

/// Fails unless `index` is below `count`.
[[nodiscard]] Result<void> check_index(std::string_view kind, std::size_t index, std::size_t count);

}  // namespace edit

struct Editor::State : edit::Session {
    using Session::Session;
};

struct EditorAccess {
    static edit::Session& of(const Editor& editor) { return *editor.state_; }
};

}  // namespace populace
