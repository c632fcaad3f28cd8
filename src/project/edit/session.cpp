#include "project/edit/session.h"

#include "core/fail.h"
#include "io/paths.h"

namespace populace::edit {

Session::Session(Document document, Opened opened, unsigned threads)
    : history(std::move(opened.draft)),
      keeper(std::move(document), std::move(opened.stored),
             {[this](EditorNotice notice) { notices.push_back(std::move(notice)); },
              [this](Opened again) { reload(std::move(again)); }}),
      made_(land),
      land_maker_(keeper.document().file,
                  {[this](std::shared_ptr<const Land> made) {
                       made_ = std::move(made);
                       if (made_->map == map) land = made_, scene_ = nullptr;
                   },
                   [this](const BedPtr& old, const BedPtr& settled, const Warnings& warnings) {
                       history.settle(old, settled);
                       scene_ = nullptr;
                       palette_.reset();
                       tell({}, warnings);
                   }}),
      cast_maker_(keeper.document().file,
                  [this](std::shared_ptr<const Troupe> made) {
                      if (cast() == nullptr || made->name != cast()->name) return;
                      land_stale_ = land_stale_ || made->baked != troupe->baked;
                      troupe = std::move(made);
                      scene_ = nullptr;
                  }),
      land_worker_(threads, [this](const Error& error) { cancel(), tell(tl::unexpected(error)); }),
      cast_worker_(threads, [this](const Error& error) { cancel(), tell(tl::unexpected(error)); }),
      errand_worker_(threads, [this](const Error& error) { tell(tl::unexpected(error)); }) {}

Session::~Session() {
    land_worker_.cancel();
    cast_worker_.cancel();
    keeper.finish(draft());
}

const world::CastPlan* Session::cast() const {
    const std::vector<world::CastPlan>& casts = draft().world->plan.casts;
    return casts.empty() ? nullptr : &casts[plan().cast != none ? plan().cast : 0];
}

io::JsonPath Session::map_path() const {
    const std::optional<io::JsonDocument>& json = draft().world->json;
    return json && json->root().find("maps") != nullptr ? io::JsonPath() / "maps" / map
                                                        : io::JsonPath();
}

std::string Session::path_json(const std::filesystem::path& path) const {
    return io::json_text(io::path_text(path, keeper.document().file.parent_path()));
}

Result<Draft> Session::rewritten(Draft from,
                                 const std::function<void(io::JsonDocument&)>& change) const {
    const std::filesystem::path& file = keeper.document().file;
    if (!from.world->json)
        return in_file<Draft>(file.string(), fail("only a world can hold that",
                                                  "open a world, or a ground's own file"));
    io::JsonDocument json = *from.world->json;
    change(json);
    if (json.status() && json.text() == from.world->json->text()) return from;
    return world_text(std::move(json), file).map([&](std::shared_ptr<const WorldText> world) {
        from.world = std::move(world);
        return from;
    });
}

void Session::commit(std::string name, Draft next) {
    const Draft& now = draft();
    if (std::tie(next.world, next.beds, next.outfit, next.mode) ==
        std::tie(now.world, now.beds, now.outfit, now.mode))
        return;
    history.commit({std::move(next), std::move(name), map});
    follow();
}

Result<void> Session::rewrite(std::string name,
                              const std::function<void(io::JsonDocument&)>& change) {
    return rewritten(draft(), change).map([&](Draft&& next) {
        commit(std::move(name), std::move(next));
    });
}

void Session::follow() {
    map = std::min<std::uint32_t>(map, draft().world->plan.maps.size() - 1);
    if (land->map != map) land = made_->map == map ? made_ : std::make_shared<Land>();
    scene_ = nullptr;
    palette_.reset();
    land_stale_ = true;
    cancelled = false;
    if (cast() == nullptr || cast()->name != troupe->name) troupe = std::make_shared<Troupe>();
    // A bake of what the cast was is of no use.
    if (cast_recipe_ && (cast() == nullptr || cast_recipe_ != cast()->name + cast()->recipe)) {
        cast_worker_.cancel();
        cast_recipe_.reset();
    }
}

void Session::reload(Opened opened) {
    if (keeper.modified(draft()) || history.grouping()) return;
    const std::optional<io::JsonDocument>& json = opened.draft.world->json;
    if (json && json->text() == draft().world->json->text()) {
        opened.draft.world = draft().world;
        opened.stored[keeper.document().file].edition = draft().world->edition;
    }
    keeper.adopt(std::move(opened.stored));
    opened.draft.outfit = draft().outfit;
    opened.draft.mode = draft().mode;
    history.commit({std::move(opened.draft), "reload", map, 0, true});
    follow();
    notices.push_back({EditorNotice::Level::done, "Reloaded what another program changed"});
}

void Session::tell(const Result<void>& result, const Warnings& warnings) {
    for (const std::string& text : warnings)
        notices.push_back({EditorNotice::Level::warning, text});
    if (!result) notices.push_back({EditorNotice::Level::error, result.error().message()});
}

void Session::prepare(std::string task, std::function<Result<Command>(Executor&, Warnings&)> work) {
    errand_worker_.start([this, task = std::move(task), work = std::move(work),
                          asked_on = map](Worker::Job& job) {
        job.announce(task, 0.5F);
        Warnings warnings;
        const Result<Command> command = work(job, warnings);
        job.announce(task, 1.0F);
        job.post([this, command, warnings, asked_on] {
            tell(command.map([&](const Command& then) { commands_.emplace_back(asked_on, then); }),
                 warnings);
        });
    });
}

void Session::start_makers(bool look) {
    const bool has_land = keeper.document().kind != Editor::Kind::character;
    if (has_land && (land_stale_ || look) && land_worker_.idle()) {
        land_worker_.start([this, order = LandMaker::Order{draft(), map, troupe->baked}](
                               Worker::Job& job) { land_maker_.make(order, job); });
        land_stale_ = false;
    }
    land_stale_ = land_stale_ && has_land;
    if (cast() != nullptr && (!cast_recipe_ || look) && cast_worker_.idle()) {
        const bool again = !std::exchange(cast_recipe_, cast()->name + cast()->recipe);
        cast_worker_.start([this, plan = *cast(), has_land, again](Worker::Job& job) {
            if (again) cast_maker_.forget_what_was_posted();
            cast_maker_.make(plan, has_land, job);
        });
    }
}

void Session::end_step(bool keep) {
    if (!history.grouping()) return;
    dabs.finish();
    if (keep) tell(paint_for(std::chrono::hours(1)));
    dabs.waiting.clear();
    painters.clear();
    erasures = {};
    const Draft before = draft();
    history.end(keep);
    if (before.world != draft().world || !keep) follow();
}

void Session::update(bool urgent) {
    using namespace std::chrono_literals;
    tell(paint_for(2ms));
    for (Worker* worker : {&land_worker_, &cast_worker_, &errand_worker_}) worker->collect();
    keeper.collect();
    for (; !commands_.empty() && !history.grouping(); commands_.pop_front()) {
        tell(commands_.front().first == map
                 ? commands_.front().second()
                 : fail("another map was chosen while a file was being read", "do it again"));
    }
    const auto now = std::chrono::steady_clock::now();
    const bool look = (urgent || now > looked_ + 500ms) && !history.grouping();
    if (look) looked_ = now;
    const bool scattering = !cancelled && (land_stale_ || !land_worker_.idle()) && !draft().sown();
    keeper.update(draft(), !scattering, look, urgent);
    if (!cancelled) start_makers(look);
}

bool Session::busy() const {
    const bool due = !cancelled && (land_stale_ || (cast() != nullptr && !cast_recipe_));
    return due || !dabs.waiting.empty() || !land_worker_.idle() || !cast_worker_.idle() ||
           !errand_worker_.idle() || keeper.busy();
}

std::optional<EditorProgress> Session::progress() const {
    std::optional<EditorProgress> bake = cast_worker_.progress();
    if (bake) bake->baking = true;
    for (const std::optional<EditorProgress>& one :
         {keeper.progress(), errand_worker_.progress(), bake, land_worker_.progress()}) {
        if (one) return one;
    }
    return std::nullopt;
}

void Session::cancel() {
    cancelled = land_worker_.progress() || cast_worker_.progress() || land_stale_;
    for (Worker* worker : {&land_worker_, &cast_worker_, &errand_worker_}) worker->cancel();
    land_stale_ = true;
    cast_recipe_.reset();
}

const std::shared_ptr<const Scene>& Session::scene() {
    if (scene_) return scene_;
    auto scene = std::make_shared<Scene>();
    layout_.update(draft(), map, *land, *scene);
    scene->room = troupe->room;
    scene->outfit = outfit();
    scene->mode = draft().mode;
    return scene_ = std::move(scene);
}

const Palette& Session::palette() {
    return palette_ ? *palette_ : palette_.emplace(Palette::of(draft(), map));
}

Outfit Session::outfit() const {
    if (!troupe->room) return {};
    const FittingRoom& room = *troupe->room;
    const std::optional<Outfit>& chosen = draft().outfit;
    return chosen && validate(room.baked->wardrobe, *chosen) ? *chosen : room.by_default;
}

Result<void> check_index(std::string_view kind, std::size_t index, std::size_t count) {
    if (index < count) return {};
    return fail(fmt::format("there is no {} {}; there are {}", kind, index, count),
                "count from zero");
}

}  // namespace populace::edit
