// What the fuzzer has found, each in its shortest form.

#include <algorithm>

#include <gtest/gtest.h>

#include "fuzz/seeds.h"
#include "fuzz/targets.h"
#include "support/checks.h"

namespace pivotry::fuzz {
namespace {

struct Finding {
  std::string fault;
  std::string target;
  std::string input;
  std::string refusal;  // A part of it, or empty if the input is accepted.
};

std::string changed(std::string text, std::string_view part, std::string_view other) {
  return text.replace(text.find(part), part.size(), other);
}

std::vector<Finding> findings() {
  const std::string state = stateSeeds().front();
  return {
      {"A saved -0 was read as 0", "model", R"({"format": 1, "parameters": {"a": -0.0}})", ""},
      {"A huge setting was cast to an integer", "model",
       R"({"format": 1, "solver": {"parallel.numberOfThreads": 1e15}})", "within ±2147483647"},
      {"Drawing a coupler far from the origin never ended", "urdf",
       changed(urdfSeeds().front(), R"(xyz="0 0 0.1")", R"(xyz="1e100 0 0.1")"), ""},
      {"Limits were bounded to cross each other", "urdf",
       changed(urdfSeeds().front(), R"(lower="-1.5" upper="1.5")",
               R"(lower="-inf" upper="-1e308")"),
       "'shoulder'"},
      {"A code above U+10FFFF passed for UTF-8", "stl", "\xF6\x9A\x91\x93", "'öš‘“'"},
      {"A message cut a character in two", "adams",
       "title\nPART/1, GROUND\nMARKER/1\nGCON/1, FUNCTION=1’’’’’’’’", "before '’’’’’’’'"},
      {"A message quoted raw bytes", "urdf", "<?xml version='1.0' encoding='\xE4'?><a/>", "in ä."},
      {"Half of a surrogate pair went into a name", "urdf", "<robot name='&#xD800;'/>",
       "'&#xD800;' is the number of no character"},
      {"A huge count was cast to an integer", "state",
       changed(state, R"("stepsTaken":)", R"("stepsTaken":1e308,"other":)"), "stepsTaken is not"},
      {"256 was read as the first of a list", "state",
       changed(state, R"("hold":0)", R"("hold":256)"), "hold is not"},
  };
}

TEST(FuzzFindings, StayMended) {
  const test::ScratchFolder folder;
  furnish(folder / "");
  for (const Finding& finding : findings()) {
    const Target& target = *std::ranges::find(targets(), finding.target, &Target::name);
    const std::string refusal = attempt(target, finding.input, folder / "");
    EXPECT_EQ(refusal.empty(), finding.refusal.empty()) << finding.fault << ": " << refusal;
    EXPECT_TRUE(test::mentions(refusal, {finding.refusal})) << finding.fault;
  }
}

}  // namespace
}  // namespace pivotry::fuzz
