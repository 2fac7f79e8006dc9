#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace poolsim::test {

using Arguments = std::vector<std::string>;

struct Outcome {
  int status = 0;
  std::string out, err;
};

// A fresh folder in which the built program runs as a user would run it.
class ProgramFolder {
 public:
  ProgramFolder();
  ~ProgramFolder();
  ProgramFolder(const ProgramFolder&) = delete;
  ProgramFolder& operator=(const ProgramFolder&) = delete;

  const std::filesystem::path& path() const { return folder_; }
  void write(const std::string& file, const std::string& text) const;
  std::string read(const std::string& file) const;  // throws if it is missing

  Outcome run(const Arguments& arguments) const;  // throws if the program dies of a signal

  // Standard output. Throws unless the status is 0 and standard error is empty.
  std::string output(const Arguments& arguments) const;

 private:
  std::filesystem::path folder_;
};

std::string example(const std::string& name);  // the path of scenarios/NAME.yaml

}  // namespace poolsim::test
