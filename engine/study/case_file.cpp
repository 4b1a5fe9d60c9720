#include "engine/study/case_file.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/io/csv_records.h"
#include "engine/io/files.h"

namespace pivotry {
namespace {

constexpr std::size_t largestFile = std::size_t{128} << 20U;
constexpr int mostFaultyLines = 10;

// Such as "1,250" or "1.250", which is a thousand times more to some readers than to others.
bool mayBeGrouped(std::string_view text, char mark) {
  text.remove_prefix(text.starts_with('-') ? 1 : 0);
  const std::size_t place = text.find_first_not_of("0123456789");
  return place >= 1 && place <= 3 && text[place] == mark && text[0] != '0' &&
         std::min(text.find_first_not_of("0123456789", place + 1), text.size()) == place + 4;
}

bool hasDecimalComma(std::string_view text) {
  return std::ranges::count(text, ',') == 1 && text.find_first_of(".(") == std::string_view::npos;
}

class CaseReader {
 public:
  CaseReader(const Model& model, const CsvRecords& file) : model_(model), file_(file) {}

  void readHeader(const std::vector<std::string>& fields) {
    std::set<std::string> names;
    for (std::size_t field = 0; field < fields.size(); ++field) {
      const std::string& heading = fields[field];
      const bool hasUnit = heading.ends_with(']') || heading.ends_with(')');
      const std::size_t bracket = hasUnit ? heading.find_first_of("[(") : std::string::npos;
      const std::string name = spelledAsInModel(trim(heading.substr(0, bracket)));
      if (name.empty()) {
        continue;
      }
      if (!names.insert(name).second) {
        throw InputError(fmt::format("{} heads two columns. Remove one.", quote(name)));
      }
      headedFields_.insert(field);
      if (!labelField_ && isOneOf(name, {"case", "name", "label"})) {
        labelField_ = field;
        continue;
      }
      if (isOneOf(name, {"comment", "comments", "note", "notes", "remark", "remarks"})) {
        continue;
      }
      if (parseNumber(name)) {
        throw InputError("it has numbers, but the first line must name the parameters. Add one.");
      }
      cases_.variables.emplace_back(model_, name);
      columns_.push_back({field, bracket == std::string::npos
                                     ? ""
                                     : heading.substr(bracket + 1, heading.size() - bracket - 2)});
    }
    if (columns_.empty()) {
      throw InputError("it names no parameter. Head a column with the name of one.");
    }
    usesDecimalCommas_ = std::ranges::any_of(file_.records, [this](const CsvRecord& record) {
      return std::ranges::any_of(columns_, [&](const Column& column) {
        return hasDecimalComma(record.field(column.field));
      });
    });
  }

  void readRow(const CsvRecord& record) {
    for (std::size_t field = 0; field < record.fields.size(); ++field) {
      if (!headedFields_.contains(field) && !record.fields[field].empty()) {
        throw InputError(fmt::format(
            "{} stands in column {}, which has no heading. Name the column or empty it{}.",
            quote(record.fields[field]), field + 1,
            file_.separator == ',' ? ", and write decimals with a point" : ""));
      }
    }
    for (std::size_t index = 0; index < columns_.size(); ++index) {
      Variable& variable = cases_.variables[index];
      std::string text = withDecimalPoint(variable, record.field(columns_[index].field));
      if (parseNumber(text.substr(text.starts_with('+') ? 1 : 0)) && columns_[index].hasUnit()) {
        text += " " + columns_[index].unit;
      }
      cases_.values.push_back(variable.read(text));
    }
    if (labelField_) {
      cases_.labels.push_back(record.field(*labelField_));
    }
  }

  Cases take() { return std::move(cases_); }

 private:
  struct Column {
    std::size_t field = 0;
    std::string unit;  // Of its bare numbers.

    bool hasUnit() const { return !unit.empty() && unit != "-"; }
  };

  // A spreadsheet may have put a capital letter there.
  std::string spelledAsInModel(std::string_view heading) const {
    std::vector<std::string> alike;
    for (const NamedParameter& parameter : model_.parameters()) {
      if (toLower(parameter.name) == toLower(heading)) {
        alike.push_back(parameter.name);
      }
    }
    return alike.size() == 1 ? alike.front() : std::string(heading);
  }

  // A parameter of that name comes first.
  bool isOneOf(const std::string& name, const std::set<std::string>& words) const {
    return words.contains(toLower(name)) && !Variable::exists(model_, name);
  }

  std::string withDecimalPoint(const Variable& variable, const std::string& text) const {
    const bool isCommaUnclear = file_.separator != ';' && mayBeGrouped(text, ',');
    if (isCommaUnclear || (usesDecimalCommas_ && mayBeGrouped(text, '.'))) {
      throw InputError(variable.name(),
                       fmt::format("{} may have a decimal mark or a separator of thousands. Write "
                                   "all decimals with a point, and thousands with nothing.",
                                   quote(text)));
    }
    const std::size_t comma = text.find(',');
    return hasDecimalComma(text)
               ? fmt::format("{}.{}", text.substr(0, comma), text.substr(comma + 1))
               : text;
  }

  const Model& model_;
  const CsvRecords& file_;
  std::vector<Column> columns_;
  std::set<std::size_t> headedFields_;
  std::optional<std::size_t> labelField_;
  bool usesDecimalCommas_ = false;
  Cases cases_;
};

}  // namespace

Cases readCases(const Model& model, std::string_view text) {
  const CsvRecords file = readCsvRecords(text);
  if (file.records.size() < 2) {
    throw InputError(
        "the table has no case. Name the parameters in its first line, and give one case in each "
        "line below.");
  }
  CaseReader reader(model, file);
  std::vector<Diagnostic> errors;
  for (const CsvRecord& record : file.records) {
    const bool isHeader = &record == &file.records.front();
    try {
      if (isHeader) {
        reader.readHeader(record.fields);
      } else {
        reader.readRow(record);
      }
    } catch (const InputError& error) {
      const bool mayBeTitle = isHeader && record.field(1).empty();
      errors.push_back(
          {.message = fmt::format("line {}: {}{}", record.line, error.what(),
                                  mayBeTitle ? " If it is a title, begin it with #." : "")});
      if (isHeader || errors.size() == mostFaultyLines) {
        break;
      }
    }
  }
  if (!errors.empty()) {
    throw InputError(errors);
  }
  return reader.take();
}

Cases loadCases(const Model& model, const std::filesystem::path& path) {
  try {
    return readCases(model, readFile(path, largestFile));
  } catch (const InputError& error) {
    std::vector<Diagnostic> errors = error.diagnostics();
    for (Diagnostic& each : errors) {
      each.item = path.filename().string();
    }
    throw InputError(errors);
  }
}

}  // namespace pivotry
