#pragma once

#include "sim/advisor/space.hpp"
#include "sim/trials/variant.hpp"

namespace poolsim::advisor {

// Says a design in a scenario's words. `today` has the tables before any `project`.
class Overlays {
 public:
  Overlays(const Survey& survey, const Space& space, const Warehouse& today)
      : survey_(survey), space_(space), today_(today) {}

  // What differs from the scenario. A table that is `like` a changed one is told to stay as it is.
  trials::Variant variant(const Design& design) const;

  // The same for --with. It also restates the designs that --set gave, since --set would override it.
  std::string yaml(const Design& design) const;

  bool restates_settings() const;

 private:
  trials::Json changes(const Design& design) const;
  void restate(trials::Json& overlay, TableId table, Field field) const;
  bool inherits_change(TableId table, Field field, const Design& design) const;
  bool is_changed(TableId table, Field field, const Design& design) const;
  bool is_from_setting(TableId table, Field field) const;

  const Survey& survey_;
  const Space& space_;
  const Warehouse& today_;
};

}  // namespace poolsim::advisor
