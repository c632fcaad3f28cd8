#include "outside/checker.h"

#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>

#include <gtest/gtest-spi.h>
#include <nlohmann/json.hpp>

#include "support/testing.h"

namespace populace::test {
namespace {

/// One process for all of a test's checks: see check_many.cjs.
class Checker {
public:
    Checker() {
        const std::string program = shared("check/check");
        std::array<int, 2> ends{};
        if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
            throw std::runtime_error("no socket for the checker");
        child_ = ::fork();
        if (child_ == 0) {
            ::dup2(ends[1], STDIN_FILENO);
            ::dup2(ends[1], STDOUT_FILENO);
            ::execlp("env", "env",
                     "NODE_OPTIONS=--require \"" POPULACE_SOURCE_DIR
                     "/tests/outside/check_many.cjs\"",
                     program.c_str(), nullptr);
            ::_exit(1);
        }
        ::close(ends[1]);
        socket_ = ends[0];
    }

    Checker(const Checker&) = delete;
    Checker& operator=(const Checker&) = delete;

    ~Checker() {
        ::close(socket_);
        ::waitpid(child_, nullptr, 0);
    }

    [[nodiscard]] nlohmann::json ask(const std::vector<std::string>& arguments) const {
        const std::string question = nlohmann::json(arguments).dump() + '\n';
        ::send(socket_, question.data(), question.size(), MSG_NOSIGNAL);
        std::string answer;
        for (char c = 0; c != '\n'; answer += c) {
            if (::read(socket_, &c, 1) != 1) throw std::runtime_error("the checker has ended");
        }
        return nlohmann::json::parse(answer);
    }

private:
    pid_t child_ = -1;
    int socket_ = -1;
};

}  // namespace

void expect_check(const std::vector<std::string>& arguments) {
    static const Checker checker;
    const nlohmann::json outcome = checker.ask(arguments);
    EXPECT_EQ(outcome.at("status"), 0) << ::testing::PrintToString(arguments) << "\n"
                                       << outcome.at("said").get<std::string>();
}

TEST(OutsideChecker, JudgesEachCheckAfresh) {
    NEED_SHARED();
    const std::string fox = shared("assets/characters/fox/Fox.glb");
    expect_check({"valid", fox});
    EXPECT_NONFATAL_FAILURE(expect_check({"pose", fox, "Run", "0.3", fox}), "worst");
    EXPECT_NONFATAL_FAILURE(expect_check({"valid", "absent.glb"}), "ENOENT");
    expect_check({"valid", fox});
}

}  // namespace populace::test
