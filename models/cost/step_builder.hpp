#pragma once

#include <vector>

#include "models/cost/flow.hpp"
#include "models/cost/wording.hpp"

namespace poolsim {

// How rows enter a table.
struct Inlet {
  PerDistribution arriving{};  // of the step's rows
  Bytes reserved_width;        // of one of them, in a move's buffer
  Bytes memory;                // of the grant, that writing takes from the joins and sorts
};

// Ends the work that a flow has gathered with a move, a write or the return, in the service's sequence of
// steps.
class StepBuilder {
 public:
  StepBuilder(const Setting& setting, const Wording& wording, Request& request)
      : setting_(setting), wording_(wording), request_(request) {}

  // For the scan of an external table: pulls its files into tempdb, and makes `flow` read them there.
  void pull_files(const Scan& scan, Flow& flow);

  // Gives the rows as they are read back from the move's temporary table.
  Flow move(const PhysicalNode& node, Flow input);

  // Also drops the temporary tables.
  void return_rows(const PhysicalNode& root, Flow output);

  // `step` has its kind, its rows and the work of storing them. If it is a move, it writes straight into the
  // target. Also drops the temporary tables.
  void write_rows(const PhysicalNode& root, Flow output, Step step, const Inlet& inlet);

 private:
  void create_table(bool on_control);
  void drop_tables();
  double move_ns(Bytes width, Bytes reserved_width) const;
  void add_streams(Step& step, const Layout& from) const;
  Step start_step(StepKind kind, const PhysicalNode& node, const Layout& from, Flow& input);
  void finish_step(Step step, const Layout& from, Load load);
  void spill(Step& step, const Layout& from, Load& load, Bytes room);
  void note_imbalance(Step& step, const Load& load);

  const Setting& setting_;
  const Wording& wording_;
  Request& request_;
  std::vector<bool> tables_on_control_;
};

}  // namespace poolsim
