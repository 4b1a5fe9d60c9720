#include "support/checks.h"

#include <sstream>

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/io/files.h"

namespace pivotry::test {

testing::AssertionResult isNear(const Vec3& actual, const Vec3& expected, double tolerance) {
  if (((actual - expected).array().abs() <= tolerance).all()) {
    return testing::AssertionSuccess();
  }
  const auto text = [](const Vec3& v) { return fmt::format("({}, {}, {})", v.x(), v.y(), v.z()); };
  return testing::AssertionFailure()
         << text(actual) << " is not within " << tolerance << " of " << text(expected);
}

testing::AssertionResult mentions(const std::string& text, const std::vector<std::string>& parts) {
  for (const std::string& part : parts) {
    if (text.find(part) == std::string::npos) {
      return testing::AssertionFailure() << "\"" << text << "\" lacks \"" << part << "\"";
    }
  }
  return testing::AssertionSuccess();
}

testing::AssertionResult refuses(const std::function<void()>& action,
                                 const std::vector<std::string>& parts) {
  try {
    action();
  } catch (const InputError& error) {
    return mentions(error.what(), parts);
  }
  return testing::AssertionFailure() << "it was accepted";
}

std::string linesOf(const std::vector<Diagnostic>& diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) {
    text += fmt::format("{}: {}\n", nameOf(diagnostic.severity), describe(diagnostic));
  }
  return text;
}

std::filesystem::path sourcePath(const std::string& relative) {
  return std::filesystem::path(PIVOTRY_SOURCE_DIR) / relative;
}

std::string textOf(const std::filesystem::path& path) {
  return readFile(path, std::size_t{1} << 28U);
}

std::vector<std::vector<double>> readCsv(const std::filesystem::path& path) {
  std::istringstream lines(textOf(path));
  std::string line;
  std::getline(lines, line);
  std::vector<std::vector<double>> rows;
  while (std::getline(lines, line)) {
    std::istringstream fields(line);
    rows.emplace_back();
    for (std::string field; std::getline(fields, field, ',');) {
      rows.back().push_back(parseNumber(trim(field)).value());
    }
  }
  return rows;
}

ScratchFolder::ScratchFolder() {
  std::string pattern = std::filesystem::temp_directory_path() / "pivotry-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) {
    throw std::runtime_error("cannot make " + pattern);
  }
  path_ = pattern;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace pivotry::test
