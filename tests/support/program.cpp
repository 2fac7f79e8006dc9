#include "tests/support/program.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace poolsim::test {

namespace fs = std::filesystem;

ProgramFolder::ProgramFolder() {
  std::string name = (fs::temp_directory_path() / "poolsim-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  folder_ = name;
}

ProgramFolder::~ProgramFolder() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

void ProgramFolder::write(const std::string& file, const std::string& text) const {
  std::filesystem::create_directories((folder_ / file).parent_path());
  std::ofstream(folder_ / file, std::ios::binary) << text;
}

std::string ProgramFolder::read(const std::string& file) const {
  const std::ifstream in(folder_ / file, std::ios::binary);
  if (!in) throw std::runtime_error("cannot read " + file);
  std::ostringstream text;
  text << in.rdbuf();
  return text.str();
}

Outcome ProgramFolder::run(const Arguments& arguments) const {
  Arguments words = arguments;
  words.insert(words.begin(), POOLSIM_PROGRAM);
  std::vector<char*> argv;
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);

  constexpr int afresh = O_WRONLY | O_CREAT | O_TRUNC;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addchdir_np(&actions, folder_.c_str());
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, ".stdout", afresh, S_IRUSR | S_IWUSR);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, ".stderr", afresh, S_IRUSR | S_IWUSR);
  pid_t child = 0;
  const int failure = posix_spawn(&child, POOLSIM_PROGRAM, &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);

  int status = 0;
  if (failure != 0 || waitpid(child, &status, 0) < 0) throw std::runtime_error("cannot run " POOLSIM_PROGRAM);
  if (!WIFEXITED(status))
    throw std::runtime_error("poolsim died of signal " + std::to_string(WTERMSIG(status)));
  return {WEXITSTATUS(status), read(".stdout"), read(".stderr")};
}

std::string ProgramFolder::output(const Arguments& arguments) const {
  const Outcome outcome = run(arguments);
  if (outcome.status != 0 || !outcome.err.empty()) {
    throw std::runtime_error("status " + std::to_string(outcome.status) + ", and: " + outcome.err);
  }
  return outcome.out;
}

std::string example(const std::string& name) {
  return POOLSIM_SOURCE_DIR "/scenarios/" + name + ".yaml";
}

}  // namespace poolsim::test
