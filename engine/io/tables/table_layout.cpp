#include "engine/io/tables/table_layout.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/core/diagnostic.h"
#include "engine/core/text.h"

namespace pivotry {
namespace {

constexpr std::size_t notFound = std::string_view::npos;
constexpr std::size_t mostHeaderRows = 8;

// What follows the mark, if the line is a comment.
std::optional<std::string_view> commentIn(std::string_view line) {
  line = trim(line);
  const bool isMarked = line.starts_with('#') || line.starts_with('%') || line.starts_with("//");
  if (!isMarked) {
    return std::nullopt;
  }
  const std::size_t firstEnd = line.find_first_of(",;\t ");
  const bool isRule = line.starts_with("##") && line.find_first_of(",;\t") == notFound;
  if (!isRule && standsForNumber(line.substr(0, firstEnd))) {
    return std::nullopt;
  }
  return trim(line.substr(std::min(line.find_first_not_of("#%/"), line.size())));
}

bool isNumber(const std::string& cell) {
  return numberIn(cell).has_value();
}

std::ptrdiff_t countFilled(const CsvRecord& record) {
  return std::ssize(record.fields) - std::ranges::count(record.fields, "");
}

// The share of a record's cells that are numbers, or 0 if it cannot be a row of a table.
double likenessToRow(const CsvRecord& record, char separator) {
  const auto numbers = std::ranges::count_if(record.fields, isNumber);
  const auto hasStrongerSeparator = [](const std::string& cell) {
    return cell.find_first_of(";\t") != notFound;
  };
  const double share = static_cast<double>(numbers) / static_cast<double>(countFilled(record));
  if (numbers < 2 || (separator == ' ' && share <= 0.5) ||
      (separator != ';' && std::ranges::any_of(record.fields, hasStrongerSeparator))) {
    return 0;
  }
  return share;
}

// That which makes the most rows of numbers. The title and the header may well have any other.
char findSeparator(const CsvScanner& start) {
  char best = ',';
  double bestScore = 0;
  for (const char separator : {';', '\t', ' ', ',', '|'}) {
    double score = 0;
    CsvScanner scanner = start;
    ErrorCollector().attempt([&] {  // If the best fails here, it will again, and then say why.
      for (int count = 0; count < mostLinesAboveTable; ++count) {
        const std::optional<CsvRecord> record = takeRow(scanner, separator);
        score += record ? likenessToRow(*record, separator) : 0;
      }
    });
    if (score > bestScore) {
      best = separator;
      bestScore = score;
    }
  }
  return best;
}

struct Line {
  CsvRecord record;
  std::string_view text;  // Without the mark of a comment.
  bool isComment = false;
};

Line takeLine(CsvScanner& scanner, char separator) {
  const std::optional<std::string_view> comment = commentIn(scanner.restOfLine());
  Line line{{.line = scanner.line()}, comment.value_or(scanner.restOfLine()), comment.has_value()};
  if (comment) {
    ErrorCollector().attempt(
        [&] { line.record.fields = CsvScanner(*comment).takeRecord(separator).fields; });
    scanner.skipLine();
  } else {
    line.record = scanner.takeRecord(separator);
  }
  return line;
}

// The lines down to the first that is surely a row. That begins with a number, unlike a detail such
// as "Range, 0, 100", unless the table has a column of labels first.
std::vector<Line> linesDownToRow(CsvScanner scanner, char separator) {
  std::vector<Line> lines;
  std::size_t labelledEnd = 0;
  while (std::ssize(lines) < mostLinesAboveTable && scanner.skipEmptyLines()) {
    const Line& line = lines.emplace_back(takeLine(scanner, separator));
    if (line.isComment || likenessToRow(line.record, separator) == 0) {
      continue;
    }
    const auto isFilled = [](const std::string& cell) { return !cell.empty(); };
    if (isNumber(*std::ranges::find_if(line.record.fields, isFilled))) {
      return lines;
    }
    labelledEnd = labelledEnd == 0 ? lines.size() : labelledEnd;
  }
  if (lines.empty()) {
    throw InputError("the file is empty. Save the table again.");
  }
  if (labelledEnd == 0) {
    throw InputError(fmt::format(
        "no line {}has two numbers; line {} is {}. A table needs columns of numbers, with commas, "
        "semicolons, tabs or blanks between them.",
        std::ssize(lines) == mostLinesAboveTable ? fmt::format("of the first {} ", lines.size())
                                                 : "",
        lines.back().record.line, quote(lines.back().text)));
  }
  lines.resize(labelledEnd);
  return lines;
}

// A first row with a faulty cell must not pass for a header, and so be lost.
bool mayBeRow(const Line& line, char separator, std::size_t width) {
  const std::vector<std::string>& cells = line.record.fields;
  const bool isSentence = separator == ' ' && cells.size() != width && !isNumber(cells.front());
  return !isSentence &&
         (std::ranges::any_of(cells, isNumber) || std::ranges::any_of(cells, standsForNumber));
}

// "time [s] force [N]", whatever stands between the two.
std::vector<std::string> splitAfterBrackets(std::string_view text) {
  std::vector<std::string> cells;
  while (!text.empty()) {
    const std::size_t close = std::min(text.find_first_of("])"), text.size() - 1);
    cells.emplace_back(text.substr(0, close + 1));
    text.remove_prefix(std::min(text.find_first_not_of(",; \t", close + 1), text.size()));
  }
  return cells;
}

bool hasKnownUnit(const std::string& cell) {
  const Heading heading = headingIn(cell);
  return !heading.isUnitDoubtful && unitSpelled(heading.unit);
}

// Between blanks, "t [ms]" is still one heading.
CsvRecord withUnitsJoined(const CsvRecord& words) {
  CsvRecord joined{words.line};
  for (const std::string& word : words.fields) {
    const bool followsName =
        !joined.fields.empty() && joined.fields.back().find_first_of("])") == notFound;
    if (followsName && word.find_first_of("[(") == 0) {
      joined.fields.back() += " " + word;
    } else {
      joined.fields.push_back(word);
    }
  }
  return joined;
}

// The cells of a line that could head the columns. Nothing for a title or a comment.
std::optional<CsvRecord> asHeader(const Line& line, char separator, std::size_t width) {
  const bool mustFit = separator == ' ' || line.isComment;
  CsvRecord cells = separator == ' ' ? withUnitsJoined(line.record) : line.record;
  if (countFilled(cells) >= 2 && (!mustFit || cells.fields.size() == width)) {
    return cells;
  }
  CsvRecord split{line.record.line, splitAfterBrackets(trim(line.text))};
  if (split.fields.size() == width) {
    return split;
  }
  const bool headsOne = !mustFit && line.record.field(0).empty();
  return headsOne ? std::optional(line.record) : std::nullopt;
}

// Below names, one sure unit is enough, so that an unknown one is refused and not ignored. A lone
// letter in a later column is not sure: "phi, s" are names.
bool isRowOfUnits(const CsvRecord& record, bool isBelowNames) {
  std::ptrdiff_t known = 0;
  bool hasSureOne = false;
  for (const std::string& cell : record.fields) {
    const std::string unit = unitInRowOfUnits(cell);
    if (!cell.empty() && (unit.empty() || cell.starts_with('[') || unitSpelled(unit))) {
      ++known;
      hasSureOne = hasSureOne || cell.size() > 1 || &cell == &record.fields.front();
    }
  }
  return known == countFilled(record) || (isBelowNames && hasSureOne);
}

void takeNames(TableLayout& layout, const CsvRecord& names) {
  layout.headerLine = layout.unitsLine = names.line;
  layout.width = names.fields.size();
  for (const std::string& cell : names.fields) {
    layout.headings.push_back(headingIn(cell));
  }
}

void takeUnits(TableLayout& layout, const CsvRecord& units) {
  layout.unitsLine = units.line;
  layout.headings.resize(std::max(layout.headings.size(), units.fields.size()));
  for (std::size_t index = 0; index < units.fields.size(); ++index) {
    if (const std::string unit = unitInRowOfUnits(units.fields[index]); !unit.empty()) {
      layout.headings[index].unit = unit;
      layout.headings[index].isUnitDoubtful = false;
    }
  }
}

bool hasTime(const CsvRecord& names) {
  return std::ranges::any_of(
      names.fields, [](const std::string& cell) { return namesTime(headingIn(cell).name); });
}

std::ptrdiff_t countUnits(const CsvRecord& record) {
  return std::ranges::count_if(record.fields, [](const std::string& cell) {
    return unitSpelled(unitInRowOfUnits(cell)).has_value();
  });
}

// Loggers write further rows, such as channels, below the units. `rows` run upwards from the one
// next to the numbers. Returns false unless one of the others has the units.
bool takeHigherHeader(TableLayout& layout, const std::vector<CsvRecord>& rows) {
  const CsvRecord& last = rows.front();
  if (std::ranges::any_of(last.fields, hasKnownUnit)) {
    return false;
  }
  const auto units = std::ranges::max_element(rows, {}, countUnits);
  const bool isBelowNames = units + 1 != rows.end() && countFilled(units[1]) >= countFilled(*units);
  if (units != rows.begin() && isRowOfUnits(*units, isBelowNames)) {
    const bool areNamesAbove = isBelowNames && (hasTime(units[1]) || !hasTime(last));
    takeNames(layout, areNamesAbove ? units[1] : last);
    takeUnits(layout, *units);
    return true;
  }
  const auto names = std::find_if(rows.begin() + 1, rows.end(), [&](const CsvRecord& row) {
    const int enough = hasTime(row) && !hasTime(last) ? 1 : 2;
    return std::ranges::count_if(row.fields, hasKnownUnit) >= enough;
  });
  if (names == rows.end() || isRowOfUnits(last, true)) {
    return false;
  }
  takeNames(layout, *names);
  return true;
}

// `lines` are those above the rows. Comments and rules may stand between the header and those.
void readHeader(TableLayout& layout, std::vector<Line> lines) {
  const auto headerAt = [&](std::size_t back) {
    return back <= lines.size()
               ? asHeader(lines[lines.size() - back], layout.separator, layout.width)
               : std::nullopt;
  };
  const auto plain =
      std::find_if(lines.rbegin(), lines.rend(), [](const Line& line) { return !line.isComment; });
  if (plain != lines.rend() && asHeader(*plain, layout.separator, layout.width)) {
    lines.erase(plain.base(), lines.end());
  }
  while (!lines.empty() && !headerAt(1)) {
    const Line& title = lines.back();
    if (std::ranges::any_of(splitAfterBrackets(title.text), hasKnownUnit) && !title.isComment) {
      throw InputError(fmt::format(
          "line {}: {} has a unit, but not one heading for each of the {} columns. Give each its "
          "own, or begin the line with # if it is a title.",
          title.record.line, quote(trim(title.text)), layout.width));
    }
    lines.pop_back();
  }
  const std::optional<CsvRecord> last = headerAt(1);
  if (!last) {
    return;
  }
  std::vector<CsvRecord> rows = {*last};
  while (rows.size() < mostHeaderRows) {
    const std::optional<CsvRecord> row = headerAt(rows.size() + 1);
    if (!row || row->fields.size() < std::min(layout.width, last->fields.size())) {
      break;
    }
    rows.push_back(*row);
  }
  if (takeHigherHeader(layout, rows)) {
    return;
  }
  const std::optional<CsvRecord> above = headerAt(2);
  const bool isBelowNames = above && countFilled(*above) >= countFilled(*last);
  if (isRowOfUnits(*last, isBelowNames)) {
    takeNames(layout, isBelowNames ? *above : *last);
    takeUnits(layout, *last);
  } else {
    takeNames(layout, *last);
  }
}

}  // namespace

TableLayout findTableLayout(std::string_view text) {
  CsvScanner scanner(text);
  scanner.skipEmptyLines();
  const std::optional<char> stated = scanner.takeStatedSeparator();
  TableLayout layout{.separator = stated ? *stated : findSeparator(scanner)};
  std::vector<Line> lines = linesDownToRow(scanner, layout.separator);
  layout.width = lines.back().record.fields.size();
  const auto isText = [&](const Line& line) {
    return !line.isComment && !mayBeRow(line, layout.separator, layout.width);
  };
  const auto belowText = std::find_if(lines.rbegin(), lines.rend(), isText).base();
  const auto first = std::ranges::find(belowText, lines.end(), false, &Line::isComment);
  layout.firstLine = first->record.line;
  lines.erase(first, lines.end());
  readHeader(layout, std::move(lines));
  return layout;
}

std::optional<CsvRecord> takeRow(CsvScanner& scanner, char separator, int firstLine) {
  while (scanner.skipEmptyLines()) {
    if (scanner.line() >= firstLine && !commentIn(scanner.restOfLine())) {
      return scanner.takeRecord(separator);
    }
    scanner.skipLine();
  }
  return std::nullopt;
}

}  // namespace pivotry
