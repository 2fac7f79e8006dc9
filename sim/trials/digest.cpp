#include "sim/trials/digest.hpp"

#include <fstream>

#include <fmt/core.h>
#include <xxhash.h>

#include "models/core/text.hpp"
#include "sim/scenario/file_search.hpp"
#include "sim/scenario/layers.hpp"

namespace poolsim::trials {
namespace {

using reader::Node;

struct Fingerprinter {
  Digest digest;
  std::set<std::string> files;

  // Scenario::resolved will not do: it hides what might be a secret.
  void add(const Node& node, bool names_files) {
    digest.add(fmt::format("{} {} {}", static_cast<int>(node.kind), node.plain, node.children.size()))
        .add(node.key.value)
        .add(node.text);
    files.insert(file_of(node.where));
    if (const std::string key = lower(node.key.value); !key.empty())
      names_files = key == "file" || key == "log" || key == "profile";
    for (const Node& child : node.children) add(child, names_files);
    if (!names_files || !node.is(Node::Kind::scalar) || !node.document) return;
    std::vector<std::filesystem::path> named{node.document->folder / node.text};
    // It may be a folder or a glob; a column that is called File names nothing.
    if (std::error_code ignored; !std::filesystem::is_regular_file(named.front(), ignored)) {
      named.clear();
      Notes().attempt([&] {
        named = reader::find_sql_files(node.document->folder, {node.text, node.where});
      });
    }
    for (const auto& file : named) {
      digest.add_file(file);
      files.insert(file.string());
    }
  }

  void add(const SourceText& sql) {
    digest.add(sql.text);
    if (sql.file) files.insert(*sql.file);
  }

  void add(const std::vector<Entry>& entries) {
    for (const Entry& entry : entries) {
      digest.add(entry.name);
      add(entry.sql);
    }
  }
};

}  // namespace

Digest& Digest::add(std::string_view text) {
  const XXH128_hash_t part = XXH3_128bits(text.data(), text.size());
  const std::string chain = fmt::format("{}{:016x}{:016x}", hex_, part.high64, part.low64);
  const XXH128_hash_t all = XXH3_128bits(chain.data(), chain.size());
  hex_ = fmt::format("{:016x}{:016x}", all.high64, all.low64);
  return *this;
}

Digest& Digest::add_file(const std::filesystem::path& file) {
  std::ifstream in(file, std::ios::binary);
  std::string chunk(std::size_t{1} << 16U, '\0');
  while (in.read(chunk.data(), static_cast<std::streamsize>(chunk.size())).gcount() > 0)
    add({chunk.data(), static_cast<std::size_t>(in.gcount())});
  return *this;
}

Fingerprint fingerprint_of(const ScenarioInput& input, const Scenario& scenario) {
  Fingerprinter all{.files = {input.file.string()}};
  for (const auto& overlay : input.overlays) all.files.insert(overlay.string());
  all.digest.add(scenario.name);
  Notes repeated;
  all.add(reader::merge_layers(input, repeated), false);
  for (const SourceText& definition : scenario.definitions) {
    all.add(definition);
    // A translation leaves out what it skips.
    if (definition.file && !definition.typed) all.digest.add_file(*definition.file);
  }
  for (const Workload& workload : scenario.workloads) all.add(workload.entries);
  for (const StandIn& procedure : scenario.procedures) all.add(procedure.steps);
  for (const ProfileConstant& constant : profile_constants())
    all.digest.add(fmt::format("{}", scenario.profile.*constant.member));
  return {all.digest.hex(), std::move(all.files)};
}

std::string stamp_of(const std::set<std::string>& files) {
  std::string times;
  for (const std::string& file : files) {
    std::error_code missing;
    times += fmt::format("{} ", std::filesystem::last_write_time(file, missing).time_since_epoch().count());
  }
  return Digest().add(times).hex();
}

}  // namespace poolsim::trials
