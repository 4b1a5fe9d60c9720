#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pivotry {

/// The locale plays no part.
constexpr bool isDigit(char letter) {
  return letter >= '0' && letter <= '9';
}

std::string_view trim(std::string_view text);
std::string toLower(std::string_view text);

std::string join(const std::vector<std::string>& parts, std::string_view separator);

/// The number that is the whole of `text`. The locale plays no part.
std::optional<double> parseNumber(std::string_view text);

/// The shortest text that reads back as the same number.
std::string formatNumber(double number);

/// `text` in quotes, cut short if it would swamp a message.
std::string quote(std::string_view text);

/// "'a', 'b' or 'c'", with `conjunction` before the last. A long list is cut short.
std::string listNames(const std::vector<std::string>& names, std::string_view conjunction);

/// "1 step" or "2 steps".
std::string countOf(long long count, std::string_view singular, std::string_view plural = {});

/// "x", "-z", or three numbers for a direction that is along no axis.
std::string describeDirection(double x, double y, double z);

/// "Did you mean 'x'?" for the candidate nearest to `unknown`, or `otherwise` if none is near.
std::string suggest(std::string_view unknown, const std::vector<std::string>& candidates,
                    std::string_view otherwise);

}  // namespace pivotry
