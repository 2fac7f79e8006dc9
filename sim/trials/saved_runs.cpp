#include "sim/trials/saved_runs.hpp"

#include <fstream>
#include <sstream>

#include "sim/report/output_folder.hpp"
#include "sim/trials/digest.hpp"

namespace poolsim::trials {
namespace {

// The version number stays the same over many builds, so the program's own bytes count too.
std::string file_name_of(const std::string& key) {
  static const Digest program = Digest().add(program_version()).add_file("/proc/self/exe");
  return Digest(program).add(key).hex() + ".run";
}

bool is_name_of_run(const std::string& name) {
  constexpr std::size_t digits = 32;
  return name.find_first_not_of("0123456789abcdef") == digits && name.substr(digits) == ".run";
}

std::string checksum_of(const std::string& key, const std::string& answer) {
  return Digest().add(key).add(answer).hex();
}

}  // namespace

void SavedRuns::create_folder() const {
  write_folder(folder_, {});
}

std::optional<std::string> SavedRuns::find(const std::string& key) {
  std::ifstream in(folder_ / *used_.insert(file_name_of(key)).first, std::ios::binary);
  std::string checksum;
  std::ostringstream rest;
  if (!std::getline(in, checksum) || !(rest << in.rdbuf())) return std::nullopt;
  std::string answer = rest.str();
  if (checksum != checksum_of(key, answer)) return std::nullopt;
  return answer;
}

void SavedRuns::save(const std::string& key, const std::string& answer) const {
  write_folder(folder_, {{file_name_of(key), [&](std::ostream& out) {
                            out << checksum_of(key, answer) << '\n' << answer;
                          }}});
}

// One that cannot be removed costs only space.
void SavedRuns::remove_unused() const {
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder_, ignored)) {
    const std::string name = entry.path().filename().string();
    if (!used_.contains(name) && is_name_of_run(name)) std::filesystem::remove(entry, ignored);
  }
}

}  // namespace poolsim::trials
