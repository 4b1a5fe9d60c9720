#include "engine/io/reference_page.h"

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/io/model_file.h"
#include "engine/items/registry.h"
#include "engine/model/settings.h"
#include "engine/model/value_text.h"

namespace pivotry {
namespace {

std::string allowedValues(const Parameter& parameter) {
  switch (parameter.kind) {
    case Parameter::Kind::Reference: return describeTarget(parameter);
    case Parameter::Kind::References: return "a list, each " + describeTarget(parameter);
    case Parameter::Kind::Choice: return listNames(parameter.choices, "or");
    case Parameter::Kind::Table:
    case Parameter::Kind::List:
      return parameter.isPlainList() ? "numbers" : "rows of " + join(parameter.components, ", ");
    case Parameter::Kind::Text: return "text";
    case Parameter::Kind::File:
      return "the path of a " + listNames(parameter.endings, "or") + " file";
    case Parameter::Kind::Subroutine: return "the name of a file";
    case Parameter::Kind::Function: return "expressions";
    default: return parameter.range.describe();
  }
}

std::string conditionsOf(const ParameterTable& table, const Parameter& parameter) {
  std::vector<std::string> clauses;
  for (const Condition& condition : parameter.conditions) {
    const Parameter& other = table[Record(table).rowOf(condition.name)];
    std::vector<std::string> values;
    values.reserve(condition.values.size());
    for (const Value& value : condition.values) {
      values.push_back(value == Value() ? "not set" : formatValue(other, value));
    }
    clauses.push_back(fmt::format("`{}` is {}", condition.name, join(values, " or ")));
  }
  return clauses.empty() ? "" : fmt::format(" Used if {}.", join(clauses, ", and "));
}

std::string tableOf(const ParameterTable& table) {
  if (table.empty()) {
    return "It has no keys of its own.\n";
  }
  std::string text = "| Key | Default | Unit | Allowed | Meaning |\n|---|---|---|---|---|\n";
  for (const Parameter& parameter : table) {
    std::string help = parameter.help;
    help += conditionsOf(table, parameter);
    const std::string unit = parameter.unit.empty() ? "" : "`" + parameter.unit + "`";
    const std::string initially = parameter.whenEmpty.empty()
                                      ? formatValue(parameter, parameter.defaultValue)
                                      : parameter.whenEmpty;
    text += fmt::format("| `{}` | {} | {} | {} | {} |\n", parameter.name, initially, unit,
                        allowedValues(parameter), help);
  }
  return text;
}

std::string linkTo(const std::string& heading) {
  return fmt::format("[{}](#{})", heading, toLower(heading));
}

std::string contents() {
  std::vector<std::string> groups;
  groups.reserve(settingsGroups.size());
  for (const SettingsGroup group : settingsGroups) {
    groups.push_back(linkTo(labelFromName(keyOf(group))));
  }
  std::string text =
      fmt::format("| Kind | Sections |\n|---|---|\n| Settings | {} |\n", join(groups, ", "));
  for (int index = 0; index < categoryCount; ++index) {
    const auto category = static_cast<Category>(index);
    std::vector<std::string> types;
    for (const ItemType& type : itemTypes()) {
      if (type.category == category) {
        types.push_back(linkTo(type.name));
      }
    }
    text += fmt::format("| {} | {} |\n", labelFromName(nameOf(category)), join(types, ", "));
  }
  return text;
}

}  // namespace

std::string referencePage() {
  std::string page = fmt::format(
      "# Reference\n\nEvery setting and item type, with its keys in a [model "
      "file](file-format.md). "
      "Bare numbers are in the unit shown.\n`./dev generate` writes this "
      "page from the program's parameter tables.\n\n{}\n## Settings\n",
      contents());
  for (const SettingsGroup group : settingsGroups) {
    page +=
        fmt::format("\n### {}\n\n{}", labelFromName(keyOf(group)), tableOf(settingsTable(group)));
  }
  page += "\n## Items\n";
  for (const ItemType& type : itemTypes()) {
    const std::string alias = type.alias.empty() ? "" : " Files may call it `" + type.alias + "`.";
    page += fmt::format("\n### {}\n\n{}{}\n\n{}", type.name, type.help, alias,
                        tableOf(type.parameters));
  }
  return page;
}

}  // namespace pivotry
