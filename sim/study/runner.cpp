#include "sim/study/runner.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <list>
#include <system_error>

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <poll.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "sim/report/json_values.hpp"

namespace poolsim {
namespace {

// A child's message is one of these, and then its text.
constexpr char answer_mark = 'a', refusal_mark = 'r', fault_mark = 'f';

[[noreturn]] void fail_call(const char* call) {
  throw std::system_error(errno, std::generic_category(), call);
}

std::string packed_diagnostics(const InputError& error) {
  auto all = nlohmann::ordered_json::array();
  for (const auto& [where, cause, suggestion] : error.diagnostics())
    all.push_back({where.file ? *where.file : "", where.line, where.column, cause, suggestion});
  return one_line(all);
}

std::vector<Diagnostic> unpacked_diagnostics(const std::string& text) {
  std::vector<Diagnostic> all;
  for (const nlohmann::json& one : nlohmann::json::parse(text)) {
    const std::string file = one[0];
    all.push_back({{file.empty() ? nullptr : in_file(file).file, one[1], one[2]}, one[3], one[4]});
  }
  return all;
}

std::string message_of_task(const Task& task) {
  try {
    return answer_mark + task();
  } catch (const InputError& error) {
    return refusal_mark + packed_diagnostics(error);
  } catch (const std::bad_alloc&) {
    return fault_mark + std::string("out of memory");
  } catch (const std::exception& error) {
    return fault_mark + std::string(error.what());
  }
}

// It must never unwind into the caller's code, nor flush the caller's buffers.
[[noreturn]] void be_child(const Task& task, pid_t parent, int pipe_end) noexcept {
  if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent) _exit(1);
  // Ctrl-C is the parent's to take; SimGrid would answer it with a dump of its actors.
  sigset_t interrupt;
  sigemptyset(&interrupt);
  sigaddset(&interrupt, SIGINT);
  sigprocmask(SIG_BLOCK, &interrupt, nullptr);
  const std::string message = message_of_task(task);
  std::FILE* out = fdopen(pipe_end, "w");
  const bool is_sent =
      out != nullptr && std::fwrite(message.data(), 1, message.size(), out) == message.size();
  _exit(is_sent && std::fclose(out) == 0 ? 0 : 1);
}

class ChildProcess {
 public:
  ChildProcess(const Task& task, std::size_t index) : index_(index) {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) fail_call("pipe");
    const pid_t parent = getpid();
    pid_ = fork();
    if (pid_ == 0) be_child(task, parent, ends[1]);
    close(ends[1]);
    pipe_ = ends[0];
    if (pid_ > 0) return;
    close(pipe_);
    fail_call("fork");
  }
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess() {
    close(pipe_);
    if (pid_ == 0) return;
    kill(pid_, SIGKILL);
    waitpid(pid_, nullptr, 0);
  }

  std::size_t index() const { return index_; }
  pollfd watch() const { return {.fd = pipe_, .events = POLLIN}; }

  // False once the message is whole.
  bool read_more() {
    std::array<char, 1 << 16> chunk{};
    const ssize_t count = read(pipe_, chunk.data(), chunk.size());
    if (count < 0 && errno != EINTR) fail_call("read");
    if (count > 0) message_.append(chunk.data(), static_cast<std::size_t>(count));
    return count != 0;
  }

  Finished finish() {
    int status = 0;
    while (waitpid(pid_, &status, 0) < 0) {
      if (errno != EINTR) fail_call("waitpid");
    }
    pid_ = 0;
    if (WIFSIGNALED(status))
      return {.text = fmt::format("its process died: {}", strsignal(WTERMSIG(status)))};
    if (status != 0 || message_.empty())
      return {.text = fmt::format("its process ended with status {} and no answer", WEXITSTATUS(status))};
    const std::string text = message_.substr(1);
    if (message_.front() == fault_mark) return {.text = text};
    if (message_.front() == answer_mark) return {Finished::State::done, text};
    const InputError refusal(unpacked_diagnostics(text));
    return {Finished::State::refused, refusal.what(), refusal.diagnostics()};
  }

 private:
  std::size_t index_;
  pid_t pid_ = 0;
  int pipe_ = -1;
  std::string message_;
};

}  // namespace

std::size_t usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? static_cast<std::size_t>(CPU_COUNT(&cores)) : 1;
}

const std::string& Finished::answer() const {
  if (state == State::refused) throw InputError(diagnostics);
  if (state == State::crashed) throw Crash(text);
  return text;
}

void run_apart(std::size_t count, const std::function<std::string(std::size_t)>& task, std::size_t jobs,
               const std::function<void(std::size_t, Finished)>& on_end) {
  if (jobs == 0) jobs = usable_cores();
  std::list<ChildProcess> running;
  for (std::size_t next = 0; next < count || !running.empty();) {
    for (; next < count && running.size() < jobs; ++next)
      running.emplace_back([&] { return task(next); }, next);
    std::vector<pollfd> watched;
    for (const ChildProcess& child : running) watched.push_back(child.watch());
    if (poll(watched.data(), watched.size(), -1) < 0 && errno != EINTR) fail_call("poll");
    auto child = running.begin();
    for (const pollfd& one : watched) {
      const bool has_ended = one.revents != 0 && !child->read_more();
      if (has_ended) on_end(child->index(), child->finish());
      child = has_ended ? running.erase(child) : std::next(child);
    }
  }
}

std::vector<Finished> run_apart(const std::vector<Task>& tasks, std::size_t jobs) {
  std::vector<Finished> results(tasks.size());
  run_apart(
      tasks.size(), [&](std::size_t index) { return tasks[index](); }, jobs,
      [&](std::size_t index, Finished finished) { results[index] = std::move(finished); });
  return results;
}

}  // namespace poolsim
