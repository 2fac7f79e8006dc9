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

// Scenario::resolved will not do: it hides what might be a secret.
void add_tree(Digest& digest, const Node& node, bool names_files) {
  digest.add(fmt::format("{} {} {}", static_cast<int>(node.kind), node.plain, node.children.size()))
      .add(node.key.value)
      .add(node.text);
  if (const std::string key = lower(node.key.value); !key.empty())
    names_files = key == "file" || key == "log" || key == "profile";
  for (const Node& child : node.children) add_tree(digest, child, names_files);
  if (!names_files || !node.is(Node::Kind::scalar) || !node.document) return;
  // A column that is called File names none.
  Notes().attempt([&] {
    for (const auto& file : reader::find_sql_files(node.document->folder, {node.text, node.where}))
      digest.add_file(file);
  });
}

void add_entries(Digest& digest, const std::vector<Entry>& entries) {
  for (const Entry& entry : entries) digest.add(entry.name).add(entry.sql.text);
}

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

std::string scenario_digest(const ScenarioInput& input, const Scenario& scenario) {
  Digest digest;
  Notes repeated;
  add_tree(digest.add(scenario.name), reader::merge_layers(input, repeated), false);
  for (const SourceText& definition : scenario.definitions) digest.add(definition.text);
  for (const Workload& workload : scenario.workloads) add_entries(digest, workload.entries);
  for (const StandIn& procedure : scenario.procedures) add_entries(digest, procedure.steps);
  for (const ProfileConstant& constant : profile_constants())
    digest.add(fmt::format("{}", scenario.profile.*constant.member));
  return digest.hex();
}

}  // namespace poolsim::trials
