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

std::string checksum_of(const std::string& key, const std::string& answer) {
  return Digest().add(key).add(answer).hex();
}

}  // namespace

SavedRuns::SavedRuns(std::filesystem::path folder) : folder_(std::move(folder)) {
  write_folder(folder_, {});
}

std::optional<std::string> SavedRuns::find(const std::string& key) const {
  std::ifstream in(folder_ / file_name_of(key), std::ios::binary);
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

}  // namespace poolsim::trials
