#pragma once

#include <cstdio>
#include <string_view>
#include <utility>

#include <fmt/core.h>

// What the commands print.

namespace pivotry {

/// Call it first. A closed standard stream would give its number to the next file that is opened,
/// and the limit on the size of files would end the program without a word.
void guardStandardStreams();

/// Names and paths in the text cannot steer the terminal. It never throws: a full or closed stream
/// must not cost a command its other results.
void writePrintable(std::FILE* stream, std::string_view text);

template <class... Values>
void say(std::FILE* stream, fmt::format_string<Values...> format, Values&&... values) {
  writePrintable(stream, fmt::format(format, std::forward<Values>(values)...));
}

template <class... Values>
void say(fmt::format_string<Values...> format, Values&&... values) {
  say(stdout, format, std::forward<Values>(values)...);
}

/// Throws InputError if any of the standard output has been lost.
void finishStandardOutput();

}  // namespace pivotry
