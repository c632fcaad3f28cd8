#pragma once

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <functional>
#include <thread>

#include <glm/glm.hpp>

#include "support/testing.h"

namespace populace::test {

/// Fails the test if it does not come true in a minute.
inline void await(const std::string& what, const std::function<bool()>& holds) {
    const auto end = std::chrono::steady_clock::now() + std::chrono::minutes(1);
    while (!holds()) {
        if (std::chrono::steady_clock::now() > end) throw std::runtime_error("no " + what);
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
}

/// A program that runs until this is destroyed.
class Child {
public:
    explicit Child(std::vector<std::string> command) {
        std::vector<char*> words(command.size() + 1);
        for (std::size_t w = 0; w < command.size(); ++w) words[w] = command[w].data();
        if (posix_spawnp(&id_, words[0], nullptr, nullptr, words.data(), environ) != 0)
            throw std::runtime_error("cannot start " + command[0]);
    }
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child() { stop(SIGTERM); }

    void stop(int signal) {
        if (id_ != 0 && kill(id_, signal) == 0) waitpid(std::exchange(id_, 0), nullptr, 0);
    }

    /// Waits for it to end, and returns zero if it succeeded.
    int status() {
        int status = -1;
        await("end of the program", [&] { return waitpid(id_, &status, WNOHANG) == id_; });
        id_ = 0;
        return status;
    }

private:
    pid_t id_ = 0;
};

/// An X server of its own, 1280 by 720, with a mouse and a keyboard.
class Desktop {
public:
    Desktop()
        : server_({"sh", "-c",
                   R"(exec Xvfb -displayfd 1 -noreset -nolisten tcp -screen 0 1280x720x24 >"$0")",
                   folder_ / "display"}) {
        await("X server", [&] { return read_text(folder_ / "display").ends_with('\n'); });
        display_ = "DISPLAY=:" + std::to_string(std::stoi(read_text(folder_ / "display")));
    }

    [[nodiscard]] std::vector<std::string> on_it(std::vector<std::string> command) const {
        command.insert(command.begin(), {"env", display_});
        return command;
    }

    void input(std::vector<std::string> words) const {
        words.insert(words.begin(), "xdotool");
        const Outcome outcome = run(on_it(words));
        if (outcome.status != 0) throw std::runtime_error(outcome.err);
    }

    void move(glm::ivec2 to) const {
        input({"mousemove", std::to_string(to.x), std::to_string(to.y)});
    }

    /// In one jump, as the fastest hand would.
    void drag(glm::ivec2 from, glm::ivec2 to, bool release = true) const {
        move(from);
        input({"mousedown", "1"});
        move(to);
        if (release) input({"mouseup", "1"});
    }

    void await_title(const std::string& title) const {
        await("window called " + title, [&] {
            return run(on_it({"xdotool", "search", "--name", "Populace", "getwindowname"})).out ==
                   title + '\n';
        });
    }

private:
    TempFolder folder_;
    Child server_;
    std::string display_;
};

}  // namespace populace::test
