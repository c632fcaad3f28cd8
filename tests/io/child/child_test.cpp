#include "io/child/child.h"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <mutex>
#include <thread>

#include "io/foreign/scene_transfer.h"
#include "support/testing.h"

namespace populace::test {
namespace {

using io::Channel;
using io::Ending;
using namespace std::chrono_literals;

constexpr io::Allowance roomy{2.0, std::size_t{256} << 20U};

/// Runs `work`, after which the child says one word.
Ending ending_of(const std::function<void()>& work, const io::Allowance& allowance = roomy) {
    return io::run_in_child(
        allowance,
        [&](Channel& channel) {
            work();
            io::send_text(channel, "done");
        },
        [](Channel& channel) {
            const std::string word = io::receive_text(channel);
            EXPECT_EQ(word, channel.good() ? "done" : "");
        });
}

[[noreturn]] void spin() {
    for (std::atomic<unsigned> turns = 0;;) turns.fetch_add(1, std::memory_order_relaxed);
}

/// Gives a signal that handler for as long as it lives.
class Handling {
public:
    Handling(int number, void (*handler)(int))
        : number_(number), before_(std::signal(number, handler)) {}
    Handling(const Handling&) = delete;
    Handling& operator=(const Handling&) = delete;
    ~Handling() { std::signal(number_, before_); }

private:
    int number_;
    void (*before_)(int);
};

Result<io::Scene> sent(const io::Scene& scene) {
    Result<io::Scene> received;
    EXPECT_EQ(io::run_in_child(
                  roomy, [&](Channel& channel) { io::send_scene(channel, scene); },
                  [&](Channel& channel) { received = io::receive_scene(channel); }),
              Ending::finished);
    return received;
}

}  // namespace

TEST(Child, AsksAndAnswersAtAnyLength) {
    const std::string answer(3'000'000, 'a');
    std::string echo;
    const auto ask = [](Channel& channel) {
        io::send_text(channel, "question");
        io::send_text(channel, io::receive_text(channel) + "!");
    };
    const auto reply = [&](Channel& channel) {
        EXPECT_EQ(io::receive_text(channel), "question");
        io::send_text(channel, answer);
        echo = io::receive_text(channel);
    };
    EXPECT_EQ(io::run_in_child(roomy, ask, reply), Ending::finished);
    EXPECT_TRUE(echo == answer + "!");
}

TEST(Child, CrashesInSilenceAndIsReaped) {
    ::testing::internal::CaptureStdout();
    ::testing::internal::CaptureStderr();
    const std::array endings{ending_of([] { std::raise(SIGSEGV); }),
                             ending_of([] { throw std::runtime_error("uncaught"); }),
                             ending_of([] { ::_exit(0); }), ending_of([] {
                                 std::puts("out");
                                 std::fputs("error", stderr);
                                 std::fflush(nullptr);
                                 std::abort();
                             })};
    EXPECT_EQ(::testing::internal::GetCapturedStdout(), "");
    EXPECT_EQ(::testing::internal::GetCapturedStderr(), "");
    EXPECT_THAT(endings, ::testing::Each(Ending::crashed));
    EXPECT_EQ(::waitpid(-1, nullptr, WNOHANG), -1);
    EXPECT_EQ(ending_of([] { ::prctl(PR_GET_DUMPABLE) == 0 || std::raise(SIGSEGV); }),
              Ending::finished);
}

TEST(Child, IsTimedByItsWorkAndNotByTheClock) {
    EXPECT_EQ(ending_of(spin, {0.05, roomy.bytes}), Ending::out_of_time);
    EXPECT_EQ(ending_of([] { std::this_thread::sleep_for(500ms); }, {0.3, roomy.bytes}),
              Ending::finished);
}

TEST(Child, MayBeGivenMoreTime) {
    io::Allowance allowance{0.01, roomy.bytes};
    const auto work = [](Channel& channel) {
        while (std::clock() < CLOCKS_PER_SEC / 5) continue;
        io::send_text(channel, "done");
    };
    const auto listen = [&](Channel& channel) {
        allowance = roomy;
        static_cast<void>(io::receive_text(channel));
    };
    EXPECT_EQ(io::run_in_child(allowance, work, listen), Ending::finished);
}

TEST(Child, ThatWaitsForEverIsEnded) {
    EXPECT_EQ(ending_of([] { ::pause(); }), Ending::stalled);
}

TEST(Child, ThatInheritsAHeldLockIsReplaced) {
    std::mutex lock;
    std::atomic<int> attempts = 0;
    std::atomic<bool> held = false;
    const std::jthread other([&] {
        const std::scoped_lock holding(lock);
        held = true;
        while (attempts == 0) std::this_thread::sleep_for(1ms);
    });
    while (!held) std::this_thread::yield();
    const auto work = [&](Channel& channel) {
        lock.lock();
        io::send_text(channel, "done");
    };
    const auto listen = [&](Channel& channel) {
        ++attempts;
        static_cast<void>(io::receive_text(channel));
    };
    EXPECT_EQ(io::run_in_child(roomy, work, listen), Ending::finished);
    EXPECT_GE(attempts, 2);
}

TEST(Child, HasBoundedMemory) {
    const auto taking = [](std::size_t megabytes) {
        return ending_of(
            [=] { *static_cast<volatile char*>(::operator new(megabytes << 20U)) = 1; });
    };
    EXPECT_EQ(taking(50), Ending::finished);
    EXPECT_EQ(taking(300), aborts_when_memory_is_refused ? Ending::crashed : Ending::out_of_memory);
}

TEST(Child, CannotMakeTheParentTakeMoreThanThat) {
    const auto boast = [](Channel& channel) {
        const std::array<std::uint64_t, 1> length{std::uint64_t{1} << 40U};
        channel.write(std::as_bytes(std::span(length)));
    };
    const auto listen = [](Channel& channel) { EXPECT_FALSE(io::receive_scene(channel)); };
    EXPECT_EQ(io::run_in_child(roomy, boast, listen), Ending::crashed);
}

TEST(Child, NeedsNothingOfTheProgramsSignals) {
    const auto reap = [](int) {
        const int before = errno;
        while (::waitpid(-1, nullptr, WNOHANG) > 0) continue;
        errno = before;
    };
    const Handling interrupts(SIGINT, [](int) { ::_exit(1); });
    const Handling aborts(SIGABRT, [](int) { spin(); });
    for (void (*handler)(int) : {SIG_IGN, +reap}) {
        const Handling children(SIGCHLD, handler);
        EXPECT_EQ(ending_of([] { std::raise(SIGINT); }), Ending::finished);
        EXPECT_EQ(ending_of([] { std::abort(); }), Ending::crashed);
        EXPECT_EQ(ending_of(spin, {0.05, roomy.bytes}), Ending::out_of_time);
    }
}

TEST(Child, DiesWithItsParent) {
    // This process adopts the orphan, so that it can see how that ends.
    ASSERT_EQ(::prctl(PR_SET_CHILD_SUBREAPER, 1), 0);
    const pid_t parent = ::fork();
    ASSERT_GE(parent, 0);
    if (parent == 0) {
        const auto work = [](Channel& channel) {
            io::send_text(channel, "started");
            channel.flush();
            std::this_thread::sleep_for(20s);
        };
        static_cast<void>(io::run_in_child(roomy, work, [](Channel& channel) {
            if (!io::receive_text(channel).empty()) std::raise(SIGKILL);
        }));
        ::_exit(0);
    }
    int killed = 0;
    for (int status = 0; ::wait(&status) > 0;) killed += WTERMSIG(status) == SIGKILL ? 1 : 0;
    ::prctl(PR_SET_CHILD_SUBREAPER, 0);
    EXPECT_EQ(killed, 2);
}

TEST(Child, MayBeStartedOnManyThreadsAtOnce) {
    std::array<std::jthread, 4> threads;
    for (std::jthread& thread : threads) {
        thread = std::jthread([] {
            for (int round = 0; round < 5; ++round) {
                EXPECT_EQ(ending_of([] {}), Ending::finished);
                EXPECT_EQ(ending_of([] { std::abort(); }), Ending::crashed);
            }
        });
    }
}

TEST(Child, AScenesIndicesAreNotTakenOnTrust) {
    const io::Scene sound{.nodes = {{"root"}, {"leaf", 0}},
                          .shown = {{}, {0}},
                          .meshes = {{.indices = {0, 1, 2}, .positions = {3, glm::vec3(7)}}},
                          .materials = {{.opacity = 0.5F, .maps = {{}}}},
                          .clips = {{.tracks = {{.times = {0}, .values = {1, 2, 3}}}}}};
    const io::Scene copy = must(sent(sound));
    EXPECT_EQ(copy.meshes.at(0).positions, sound.meshes[0].positions);
    EXPECT_EQ(copy.materials.at(0).opacity, 0.5F);
    EXPECT_FALSE(copy.materials[0].metallic);

    using Scene = io::Scene;
    const std::vector<void (*)(Scene&)> harms{
        [](Scene& s) { s.nodes[1].parent = 1; },
        [](Scene& s) { s.shown.pop_back(); },
        [](Scene& s) { s.shown[1][0] = 1; },
        [](Scene& s) { s.meshes[0].indices[2] = 3; },
        [](Scene& s) { s.meshes[0].indices.pop_back(); },
        [](Scene& s) { s.meshes[0].normals.resize(2); },
        [](Scene& s) { s.meshes[0].tangents.resize(3); },
        [](Scene& s) { s.meshes[0].shapes.push_back({.positions = {{}}}); },
        [](Scene& s) { s.materials[0].maps[0].texture.uv_set = 99; },
        [](Scene& s) { s.clips[0].tracks[0].node = 2; },
        [](Scene& s) { s.clips[0].tracks[0].property = Property::rotation; }};
    for (std::size_t i = 0; i < harms.size(); ++i) {
        Scene scene = sound;
        harms[i](scene);
        EXPECT_FALSE(sent(scene)) << i;
    }
}

}  // namespace populace::test
