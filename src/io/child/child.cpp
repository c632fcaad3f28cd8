#include "io/child/child.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <ctime>
#include <filesystem>
#include <limits>
#include <new>
#include <string>

namespace populace::io {
namespace {

using Talk = std::function<void(Channel&)>;

/// The start of a file under /proc, or nothing.
std::string process_facts(const std::string& path) {
    std::array<char, 128> text{};
    const int file = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (file < 0) return {};
    const ssize_t count = ::read(file, text.data(), text.size());
    ::close(file);
    return {text.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
}

// In the child

constexpr int child_socket = 3;

/// Set only in a child, where it points to memory that the parent shares. An exit status would
/// not do, since the program may have reaped it first.
volatile char* memory_ran_out = nullptr;  // NOLINT(*-avoid-non-const-global-variables)

/// Faults end the child at once. Other signals stay blocked, so the parent alone decides on Ctrl-C.
void reset_signals() {
    sigset_t faults;
    sigemptyset(&faults);
    for (const int number : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, SIGSYS}) {
        std::signal(number, SIG_DFL);
        sigaddset(&faults, number);
    }
    ::sigprocmask(SIG_UNBLOCK, &faults, nullptr);
}

void keep_only(int socket) {
    socket = ::fcntl(socket, F_DUPFD, child_socket);
    const int nowhere = ::open("/dev/null", O_RDWR);
    for (int standard = 0; standard < child_socket; ++standard) {
        if (::dup2(nowhere, standard) < 0) ::close(standard);
    }
    ::dup2(socket, child_socket);
#ifdef SYS_close_range
    if (::syscall(SYS_close_range, child_socket + 1, ~0U, 0) == 0) return;
#endif
    for (int other = child_socket + 1; other < FD_SETSIZE; ++other) ::close(other);
}

/// Counts from what is mapped already, which is terabytes under a sanitizer.
void bound_memory(std::size_t bytes) {
    const std::string sizes = process_facts("/proc/self/statm");
    rlim_t pages = 0;
    std::from_chars(sizes.data(), sizes.data() + sizes.size(), pages);
    rlimit limit{};
    if (pages == 0 || ::getrlimit(RLIMIT_AS, &limit) != 0) return;
    limit.rlim_cur = std::min<rlim_t>(limit.rlim_cur, pages * ::sysconf(_SC_PAGESIZE) + bytes);
    ::setrlimit(RLIMIT_AS, &limit);
}

[[noreturn]] void be_child(pid_t parent, int socket, std::size_t bytes, const Talk& work) noexcept {
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (::getppid() != parent) ::_exit(1);
    ::prctl(PR_SET_DUMPABLE, 0);
    reset_signals();
    keep_only(socket);
    std::set_terminate([] { ::_exit(1); });
    std::set_new_handler([] {
        *memory_ran_out = 1;
        ::_exit(1);
    });
    bound_memory(bytes);
    Channel channel(child_socket, std::numeric_limits<std::size_t>::max(), [](short events) {
        pollfd wanted{child_socket, events, 0};
        return ::poll(&wanted, 1, -1) > 0 || errno == EINTR;
    });
    work(channel);
    channel.flush();
    ::_exit(0);
}

// In the parent

class Child {
public:
    Child(const Allowance& allowance, const Talk& work) : allowance_(allowance) {
        shared_ = ::mmap(nullptr, 1, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
        std::array<int, 2> ends{};
        if (shared_ == MAP_FAILED ||
            ::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
            return;
        }
        socket_ = ends[0];
        sigset_t all;
        sigset_t before;
        sigfillset(&all);
        ::pthread_sigmask(SIG_SETMASK, &all, &before);
        const pid_t parent = ::getpid();
        id_ = ::fork();
        if (id_ == 0) {
            memory_ran_out = static_cast<char*>(shared_);
            be_child(parent, ends[1], allowance.bytes, work);
        }
        ::pthread_sigmask(SIG_SETMASK, &before, nullptr);
        ::close(ends[1]);
    }

    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;

    ~Child() {
        if (id_ > 0) {
            if (running()) ::kill(id_, SIGKILL);
            while (::waitpid(id_, nullptr, 0) < 0 && errno == EINTR) continue;
        }
        if (socket_ >= 0) ::close(socket_);
        if (shared_ != MAP_FAILED) ::munmap(shared_, 1);
    }

    Ending hear(const Talk& listen) {
        if (id_ < 0) return Ending::not_started;
        Channel channel(socket_, allowance_.bytes, [this](short events) { return wait(events); });
        listen(channel);
        if (channel.good()) return Ending::finished;
        return *static_cast<volatile char*>(shared_) != 0 ? Ending::out_of_memory : fault_;
    }

private:
    static constexpr int tick_ms = 100;

    bool wait(short events) {
        // The socket need not close when the child ends: another thread's fork may hold a copy.
        for (bool alive = true; alive;) {
            alive = running();
            pollfd wanted{socket_, events, 0};
            const int ready = ::poll(&wanted, 1, tick_ms);
            const double used = cpu_seconds();
            if (used > allowance_.seconds) return give_up(Ending::out_of_time);
            if (ready > 0) {
                idle_ticks_ = 0;
                return true;
            }
            if (ready == 0 && stalls(used)) return give_up(Ending::stalled);
        }
        return false;
    }

    bool give_up(Ending fault) {
        fault_ = fault;
        return false;
    }

    /// After a second asleep. Waiting for a core or the disk is not sleep, so it gets ten minutes.
    bool stalls(double used) {
        constexpr int most_ticks = 600'000 / tick_ms;
        const std::string facts = process_facts("/proc/" + std::to_string(id_) + "/stat");
        const std::size_t state = facts.rfind(") ");
        if (state != std::string::npos && facts.compare(state, 3, ") S") == 0) {
            idle_ticks_ += 600;
        } else {
            idle_ticks_ = used > used_ ? 0 : idle_ticks_ + 1;
        }
        used_ = used;
        return idle_ticks_ >= most_ticks;
    }

    /// False too once it has been reaped, when its number may be another process's.
    [[nodiscard]] bool running() const {
        siginfo_t facts{};
        return ::waitid(P_PID, id_, &facts, WEXITED | WNOHANG | WNOWAIT) == 0 && facts.si_pid == 0;
    }

    [[nodiscard]] double cpu_seconds() const {
        clockid_t clock{};
        timespec used{};
        if (::clock_getcpuclockid(id_, &clock) == 0) ::clock_gettime(clock, &used);
        return static_cast<double>(used.tv_sec) + 1e-9 * static_cast<double>(used.tv_nsec);
    }

    const Allowance& allowance_;
    void* shared_ = MAP_FAILED;
    int socket_ = -1;
    pid_t id_ = -1;
    double used_ = 0.0;
    int idle_ticks_ = 0;
    Ending fault_ = Ending::crashed;
};

bool has_other_threads() {
    std::error_code unknown;
    return std::filesystem::hard_link_count("/proc/self/task", unknown) > 3;  // With . and ..
}

}  // namespace

Ending run_in_child(const Allowance& allowance, const Talk& work, const Talk& listen) {
    // glibc unlocks its allocator in a child, but a sanitizer's or a game's own may stay locked.
    // Waiting for that lock is sleep, or for a spin lock, all the time allowed.
    for (int attempt = 1;; ++attempt) {
        const bool threaded = has_other_threads();
        const Ending ending = Child(allowance, work).hear(listen);
        const int attempts = ending == Ending::stalled ? 5 : ending == Ending::out_of_time ? 2 : 1;
        if (attempt >= attempts || !threaded) return ending;
    }
}

}  // namespace populace::io
