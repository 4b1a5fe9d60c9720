#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace pivotry::fuzz {

/// One of our parsers, and what opening does with its result.
struct Target {
  std::string name;

  /// Writes only in `folder`, and loads no code. An exception other than InputError is a finding.
  void (*read)(std::string_view bytes, const std::filesystem::path& folder) = nullptr;

  /// Inputs that it accepts.
  std::vector<std::string> (*seeds)() = nullptr;

  /// What mutations put in beside the seeds' own words, between blanks.
  std::string words;
};

const std::vector<Target>& targets();

/// Puts the mesh and the table that the seeds name into a folder.
void furnish(const std::filesystem::path& folder);

/// Returns the refusal, which is empty if the input was accepted. Throws for a finding.
std::string attempt(const Target& target, std::string_view bytes,
                    const std::filesystem::path& folder);

}  // namespace pivotry::fuzz
