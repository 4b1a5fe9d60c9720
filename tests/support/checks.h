#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "engine/core/diagnostic.h"
#include "engine/core/geometry.h"

namespace pivotry::test {

/// Whether no component differs by more than `tolerance`.
testing::AssertionResult isNear(const Vec3& actual, const Vec3& expected, double tolerance);

testing::AssertionResult mentions(const std::string& text, const std::vector<std::string>& parts);

/// Whether `action` throws an InputError that mentions every part.
testing::AssertionResult refuses(const std::function<void()>& action,
                                 const std::vector<std::string>& parts);

/// One line for each.
std::string linesOf(const std::vector<Diagnostic>& diagnostics);

/// A path below the project's root.
std::filesystem::path sourcePath(const std::string& relative);

std::string textOf(const std::filesystem::path& path);

/// The rows of numbers below the header.
std::vector<std::vector<double>> readCsv(const std::filesystem::path& path);

/// An empty folder, removed with all in it.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

}  // namespace pivotry::test
