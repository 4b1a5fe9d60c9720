#include "engine/editing/named_parameters.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/core/diagnostic.h"
#include "engine/core/text.h"
#include "engine/expr/expression.h"
#include "engine/expr/lexer.h"

namespace pivotry {
namespace {

void refuseIfTaken(const ModelEdit& edit, const std::string& name) {
  if (std::ranges::count(edit.parameters(), name, &NamedParameter::name) > 0) {
    throw InputError(
        fmt::format("there already is a parameter {}. Choose another name.", quote(name)));
  }
}

std::set<std::string> parametersUsedIn(const Record& record, std::size_t row) {
  std::set<std::string> names;
  if (!record[row].is<Scalars>()) {
    return names;
  }
  for (const Scalar& scalar : record[row].as<Scalars>()) {
    if (scalar.isExpression()) {
      const std::vector<std::string> used = namesUsedIn(scalar.text());
      names.insert(used.begin(), used.end());
    }
  }
  for (const std::string& variable : record.table()[row].variables) {
    names.erase(variable);
  }
  return names;
}

}  // namespace

void addParameter(ModelEdit& edit, const std::string& name, const Scalar& value) {
  refuseIfTaken(edit, name);
  edit.setParameter(name, value);
}

void renameParameter(ModelEdit& edit, const std::string& name, const std::string& newName) {
  if (newName == name) {
    return;
  }
  const Model model = edit.result();
  addParameter(edit, newName, 0);  // It checks the name before that goes into any expression.
  const NewNames names = {{name, newName}};
  std::vector<NamedParameter> parameters = model.parameters();
  for (NamedParameter& parameter : parameters) {
    parameter = {parameter.name == name ? newName : parameter.name,
                 withNewNames(parameter.value, names)};
  }
  edit.setParameters(parameters);
  for (const Item* item : model.items()) {
    for (const auto& [key, value] : rowsWithNewNames(item->values, names)) {
      edit.set(item->id, key, value);
    }
  }
  for (const SettingsGroup group : settingsGroups) {
    for (const auto& [key, value] : rowsWithNewNames(model.settings(group), names)) {
      edit.setSetting(key, value);
    }
  }
}

void removeParameter(ModelEdit& edit, const std::string& name) {
  if (const auto users = usersOfParameter(edit.result(), name); !users.empty()) {
    throw InputError(fmt::format(
        "the parameter {} cannot be deleted while it is used by {}. Give those other values first.",
        quote(name), listNames(users, "and")));
  }
  std::vector<NamedParameter> parameters = edit.parameters();
  std::erase_if(parameters, [&](const NamedParameter& each) { return each.name == name; });
  edit.setParameters(parameters);
}

std::vector<std::string> usersOfParameter(const Model& model, const std::string& name) {
  std::vector<std::string> users;
  for (const NamedParameter& parameter : model.parameters()) {
    if (std::ranges::count(namesUsedIn(parameter.value.text()), name) > 0) {
      users.push_back(parameter.name);
    }
  }
  for (const Item* item : model.items()) {
    if (parametersUsedBy(item->values).contains(name)) {
      users.push_back(item->name);
    }
  }
  for (const SettingsGroup group : settingsGroups) {
    const Record& settings = model.settings(group);
    for (std::size_t row = 0; row < settings.size(); ++row) {
      if (parametersUsedIn(settings, row).contains(name)) {
        users.push_back(settings.table()[row].name);
      }
    }
  }
  return users;
}

std::set<std::string> parametersUsedBy(const Record& record) {
  std::set<std::string> names;
  for (std::size_t row = 0; row < record.size(); ++row) {
    names.merge(parametersUsedIn(record, row));
  }
  return names;
}

Scalar withNewNames(const Scalar& scalar, const NewNames& names,
                    const std::vector<std::string>& variables) {
  if (!scalar.isExpression()) {
    return scalar;
  }
  const std::string before = scalar.text();
  const std::vector<Token> tokens = tokenize(before);
  std::string after = before;
  for (auto token = tokens.rbegin() + 1; token != tokens.rend(); ++token) {  // So columns hold.
    const auto renamed = names.find(token->text);
    if (token->kind != Token::Kind::Name || renamed == names.end() || (token - 1)->text == "(" ||
        std::ranges::count(variables, token->text) > 0) {
      continue;
    }
    after.replace(token->column - 1, token->text.size(), renamed->second);
    if (std::ranges::count(variables, renamed->second) > 0 ||
        tokenize(after).size() != tokens.size()) {
      throw InputError(
          fmt::format("in {}, {} would be read as a variable or a unit. Choose "
                      "another name.",
                      quote(before), quote(renamed->second)));
    }
  }
  return after;
}

Assignments rowsWithNewNames(const Record& record, const NewNames& names) {
  Assignments rows;
  for (std::size_t row = 0; row < record.size(); ++row) {
    const auto isRenamed = [&](const std::string& name) { return names.contains(name); };
    if (std::ranges::any_of(parametersUsedIn(record, row), isRenamed)) {
      Scalars scalars = record[row].as<Scalars>();
      for (Scalar& scalar : scalars) {
        scalar = withNewNames(scalar, names, record.table()[row].variables);
      }
      rows.emplace_back(record.table()[row].name, scalars);
    }
  }
  return rows;
}

}  // namespace pivotry
