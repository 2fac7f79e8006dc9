#include "sim/trials/variant.hpp"

#include <catch2/catch.hpp>
#include <rapidcheck.h>

#include "models/core/text.hpp"
#include "sim/trials/sweep.hpp"

namespace poolsim::trials {
namespace {

using Texts = std::vector<std::string>;

TEST_CASE("commas split values only outside brackets and quotes") {
  const auto [written, values] = GENERATE(table<std::string, Texts>({
      {"a, b ,c", {"a", "b", "c"}},
      {"hash(a, b),round_robin", {"hash(a, b)", "round_robin"}},
      {"[1, [2, 3]],{a: 1, b: (2,3)}", {"[1, [2, 3]]", "{a: 1, b: (2,3)}"}},
      {R"("a,\"(b",'c,''d]')", {R"("a,\"(b")", "'c,''d]'"}},
      {"Bob's,Al's", {"Bob's", "Al's"}},
      {"x = N'a,b',y", {"x = N'a,b'", "y"}},
  }));
  CHECK(parse_axes({"p=" + written}, {}).at(0).values == values);
}

TEST_CASE("any bracketed values come back as they were joined") {
  CHECK(rc::check([] {
    const auto insides = *rc::gen::nonEmpty(
        rc::gen::container<Texts>(rc::gen::container<std::string>(rc::gen::element('a', ',', ' ', '='))));
    Texts values;
    for (const std::string& inside : insides)
      values.push_back(std::to_string(values.size()) + '(' + inside + ')');
    RC_ASSERT(parse_axes({"p=" + join(values, ",")}, {}).at(0).values == values);
  }));
}

TEST_CASE("a wrong --vary is refused with its cause") {
  const auto [varied, words] = GENERATE(table<Texts, std::string>({
      {{"pool.level"}, "not PATH=A,B,C"},
      {{"=1,2"}, "not PATH=A,B,C"},
      {{"p="}, "value 1 is empty"},
      {{"p=a,b,"}, "value 3 is empty"},
      {{"p=heap,HEAP"}, "'HEAP' is given twice"},
      {{"p=hash(a,b"}, "the ( has no partner"},
      {{"p=[a),b"}, "the ) has no partner"},
      {{"p='a,b"}, "the ' has no partner"},
      {{"tables.T.rows=1", "Tables.[T].rows=2"}, "varied twice"},
      {{"POOL.cache=warm,cold"}, "--set or --seed also gives this path"},
      {{"a=0,1,2,3,4,5,6,7,8", "b=0,1,2,3,4,5,6,7,8", "c=0,1,2,3,4,5,6,7,8", "d=0,1,2,3,4,5,6"}, "make 5103"},
  }));
  CHECK_THROWS_WITH(parse_axes(varied, {"pool.cache=cold"}), Catch::Contains(words));
}

TEST_CASE("combinations come in the order given, under labels that tell their paths apart") {
  Texts labels;
  for (const Variant& variant :
       combinations(parse_axes({"tables.A.rows=2,1", "tables.B.rows=3,4", "x.partition.by=day"}, {})))
    labels.push_back(variant.label);
  CHECK(labels == Texts{"A.rows=2, B.rows=3, partition.by=day", "A.rows=2, B.rows=4, partition.by=day",
                        "A.rows=1, B.rows=3, partition.by=day", "A.rows=1, B.rows=4, partition.by=day"});
}

TEST_CASE("a baseline is named by its values before its number") {
  const auto variants =
      combinations(parse_axes({"w.clients=8,2", "t.distribution=replicate,hash(a, b)"}, {}));
  const auto [text, index] =
      GENERATE(table<std::string, std::size_t>({{"2", 2},
                                                {"4", 3},
                                                {"HASH(a, b)", 1},
                                                {"hash(a, b),2", 3},
                                                {"w.clients=2", 2},
                                                {"clients=2, distribution=hash(a, b)", 3}}));
  CHECK(find_baseline(variants, text) == index);
  for (const char* wrong : {"5", "0", "1.5", "heap", "distribution=2", ""})
    CHECK_THROWS_WITH(find_baseline(variants, wrong), Catch::Contains("no variant is"));
}

TEST_CASE("a shard is K/N") {
  CHECK((parse_shard("2/8").number == 2 && parse_shard("2/8").count == 8));
  for (const char* wrong : {"0/2", "3/2", "1", "1/", "/2", "1/2/3", "1.5/2", "a/b", "-1/2", "1/1e30"})
    CHECK_THROWS_WITH(parse_shard(wrong), Catch::Contains("--shard cannot be"));
}

}  // namespace
}  // namespace poolsim::trials
