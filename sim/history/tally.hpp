#pragma once

#include <deque>
#include <string>
#include <unordered_map>
#include <vector>

#include "models/workload/log.hpp"
#include "sim/history/records.hpp"
#include "sim/history/sample.hpp"

namespace poolsim::history {

[[noreturn]] void refuse_rows(const Position& where);  // of the row past `most_requests`

// Groups a history's records as they are read. It holds a few bytes for each, and a few texts for each shape.
struct Tally {
  struct Group {
    std::uint64_t shape = 0;
    std::string label;  // without the number of a run, if that varies
    bool defines = false;
    double requests = 0;
    std::size_t texts = 0;
    TextSample sample;
  };
  struct Text {
    Key hash{0};
    std::uint32_t group = 0;
    double requests = 0;
  };

  explicit Tally(bool is_timed) : is_timed_(is_timed) {}
  void add(const Record& record);  // throws InputError past a limit

  Log log;  // a request's `statement` is its group, and its `session` any that it names
  std::deque<Group> groups;
  std::deque<Text> texts;
  LeftOut without_time;

 private:
  std::optional<std::uint32_t> text_of(const Record& record, Key hash);
  std::uint32_t sender_of(const Record& record);
  void add_request(const Record& record, std::uint32_t text);

  bool is_timed_;
  std::unordered_map<std::uint64_t, std::uint32_t> text_numbers_, group_numbers_, senders_, sessions_;
  Bytes held_, first_texts_;
  std::size_t rows_ = 0;
};

}  // namespace poolsim::history
