#include "sim/report/output_folder.hpp"

#include <cerrno>
#include <fstream>
#include <list>
#include <system_error>

#include <fmt/core.h>
#include <unistd.h>

namespace poolsim {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(const fs::path& path, const char* action, std::error_code error) {
  throw InputError(in_file(path.string()), fmt::format("cannot {}: {}", action, error.message()),
                   "give --out a folder that you can write to");
}

// A file under a temporary name beside its destination, where renaming is atomic. Removed unless published.
class Draft {
 public:
  explicit Draft(const fs::path& destination)
      : destination_(destination),
        path_(destination.parent_path() /
              fmt::format(".{}.{}.tmp", destination.filename().string(), getpid())) {}
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() {
    std::error_code ignored;
    fs::remove(path_, ignored);
  }

  void write(const Writer& writer) const {
    std::error_code ignored;
    if (fs::is_directory(destination_, ignored)) {
      refuse(destination_, "write the file", std::make_error_code(std::errc::is_a_directory));
    }
    std::ofstream out(path_, std::ios::binary);
    if (out) {
      writer(out);
      out.close();
    }
    if (!out) refuse(destination_, "write the file", {errno, std::generic_category()});
  }

  void publish() const {
    std::error_code error;
    fs::rename(path_, destination_, error);
    if (error) refuse(destination_, "replace the file", error);
  }

 private:
  fs::path destination_, path_;
};

}  // namespace

void check_folder(const fs::path& folder) {
  std::error_code ignored;
  fs::path nearest = fs::absolute(folder, ignored);
  while (!fs::exists(nearest, ignored) && nearest.has_relative_path()) nearest = nearest.parent_path();
  if (access((nearest / ".").c_str(), W_OK | X_OK) != 0)
    refuse(folder, "create the folder or write to it", {errno, std::generic_category()});
}

void write_folder(const fs::path& folder, const std::vector<OutputFile>& files) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) refuse(folder, "create the folder", error);
  std::list<Draft> drafts;
  for (const OutputFile& file : files) drafts.emplace_back(folder / file.name).write(file.write);
  for (const Draft& draft : drafts) draft.publish();
}

}  // namespace poolsim
