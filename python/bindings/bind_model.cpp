#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include "engine/editing/body_mass.h"
#include "engine/import/open_model.h"
#include "engine/io/files.h"
#include "engine/io/model_file.h"
#include "engine/items/registry.h"
#include "engine/model/model_edit.h"
#include "engine/model/resolve.h"
#include "engine/model/settings.h"
#include "engine/model/subroutine.h"
#include "engine/model/value_text.h"
#include "python/bindings/module.h"
#include "python/bindings/python_function.h"
#include "python/bindings/values.h"

namespace py = pybind11;

namespace pivotry::python {
namespace {

using Id = std::uint32_t;

const char* nameOfKind(const Parameter& parameter) {
  switch (parameter.kind) {
    case Parameter::Kind::Flag: return "flag";
    case Parameter::Kind::Integer: return "integer";
    case Parameter::Kind::Number: return "number";
    case Parameter::Kind::Vector: return "vector";
    case Parameter::Kind::Color: return "color";
    case Parameter::Kind::Choice: return "choice";
    case Parameter::Kind::Reference: return "reference";
    case Parameter::Kind::References: return "references";
    case Parameter::Kind::Function: return "function";
    case Parameter::Kind::Table: return "table";
    case Parameter::Kind::List: return "list";
    case Parameter::Kind::Text: return "text";
    case Parameter::Kind::File: return "file";
    case Parameter::Kind::Subroutine: return "subroutine";
    case Parameter::Kind::Switches: break;
  }
  return "switches";
}

SettingsGroup groupNamed(const std::string& name) {
  for (const SettingsGroup group : settingsGroups) {
    if (name == keyOf(group)) {
      return group;
    }
  }
  throw py::key_error(name);
}

py::dict changedValues(const Record& record) {
  py::dict values;
  for (std::size_t row = 0; row < record.size(); ++row) {
    if (!record.isDefault(row)) {
      values[record.table()[row].name.c_str()] = fromValue(record.table()[row], record[row]);
    }
  }
  return values;
}

// None stands for the default.
Assignments toAssignments(const ItemType& type, const std::string& item, const py::dict& values) {
  Assignments assignments;
  for (const auto& [key, value] : values) {
    const auto name = key.cast<std::string>();
    const auto parameter = std::ranges::find(type.parameters, name, &Parameter::name);
    try {
      if (parameter == type.parameters.end()) {
        Record(type.parameters).rowOf(name);  // It suggests another.
      } else if (!value.is_none()) {
        assignments.emplace_back(name, toValue(*parameter, value));
      }
    } catch (const InputError& error) {
      throw InputError(item, error.what());
    }
  }
  return assignments;
}

// The kinds, sizes, units and ranges of some values, whatever else the model holds.
void check(const ModelEdit& edit, const std::string& typeName, const std::string& item,
           const py::dict& values) {
  const ItemType& type = itemType(typeName);
  ModelEdit scratch;
  const ItemId id = scratch.add(type, item, toAssignments(type, item, values));
  const ResolvedRecord resolved(scratch.item(id).values, resolveParameters(edit.parameters()),
                                item);
}

void setSetting(ModelEdit& edit, const std::string& name, const py::object& value) {
  for (const SettingsGroup group : settingsGroups) {
    const ParameterTable& table = settingsTable(group);
    const auto parameter = std::ranges::find(table, name, &Parameter::name);
    if (parameter != table.end() && !value.is_none()) {
      edit.setSetting(name, toValue(*parameter, value));
      return;
    }
  }
  edit.clearSetting(name);
}

// Those that refer to it are left without.
void remove(ModelEdit& edit, Id id) {
  const Model model = edit.result();
  for (const Item* user : model.usersOf({id})) {
    for (std::size_t row = 0; row < user->values.size(); ++row) {
      if (user->values[row] == Value(ItemId{id})) {
        edit.clear(user->id, user->values.table()[row].name);
      }
    }
  }
  edit.remove({id});
}

void bindTables(py::module_& module) {
  py::class_<Parameter>(module, "Parameter")
      .def_readonly("name", &Parameter::name)
      .def_readonly("unit", &Parameter::unit)
      .def_readonly("argument_unit", &Parameter::argumentUnit)
      .def_readonly("units_by_choice", &Parameter::unitsByChoice)
      .def_readonly("help", &Parameter::help)
      .def_readonly("choices", &Parameter::choices)
      .def_readonly("components", &Parameter::components)
      .def_readonly("variables", &Parameter::variables)
      .def_property_readonly("kind", nameOfKind)
      .def_property_readonly("range", [](const Parameter& row) { return row.range.describe(); })
      .def_property_readonly("default",
                             [](const Parameter& row) { return fromValue(row, row.defaultValue); })
      .def("conformed",
           [](const Parameter& row, const py::object& given) {
             return fromValue(row, conform(row, toValue(row, given)));
           })
      .def_readonly("when_empty", &Parameter::whenEmpty)
      .def_property_readonly("targets", [](const Parameter& row) {
        std::vector<std::string> names(row.targets.size());
        std::ranges::transform(row.targets, names.begin(),
                               [](Category each) { return nameOf(each); });
        return names;
      });

  py::class_<ItemType>(module, "ItemType")
      .def_readonly("name", &ItemType::name)
      .def_readonly("help", &ItemType::help)
      .def_readonly("parameters", &ItemType::parameters)
      .def("fits", &ItemType::fits)
      .def_property_readonly("category",
                             [](const ItemType& type) { return nameOf(type.category); });

  module.def("item_types", itemTypes);
  module.def("settings_table",
             [](const std::string& group) { return settingsTable(groupNamed(group)); });
}

void bindFunctions(py::module_& module) {
  py::class_<CodeFunction, std::shared_ptr<CodeFunction>>(module, "Code")
      .def_property_readonly("name", &CodeFunction::name)
      .def_property_readonly("why_nameless", &CodeFunction::whyNameless);

  py::class_<PythonFunction, CodeFunction, std::shared_ptr<PythonFunction>>(module, "Function")
      .def(py::init<py::object, py::object, std::uint64_t, std::string, std::string>())
      .def("callable", &PythonFunction::callable);

  module.def("take_function_error", takeFunctionError);
  module.def("evaluate", [](const std::string& text, const std::map<std::string, double>& values) {
    Constants constants;
    for (const auto& [name, value] : values) {
      constants[name] = {value};
    }
    return Expression::parse(text, constants).evaluate();
  });
}

py::list itemsOf(const Model& model) {
  py::list items;
  for (const Item* item : model.items()) {
    items.append(py::make_tuple(item->id.index, item->type->name, item->name,
                                changedValues(item->values), item->scriptData));
  }
  return items;
}

py::dict parametersOf(const Model& model) {
  py::dict parameters;
  for (const NamedParameter& parameter : model.parameters()) {
    parameters[parameter.name.c_str()] = fromScalar(parameter.value);
  }
  return parameters;
}

std::map<std::string, double> numbersOf(const ModelEdit& edit) {
  std::map<std::string, double> numbers;
  for (const auto& [name, quantity] : resolveParameters(edit.parameters())) {
    numbers[name] = quantity.value;
  }
  return numbers;
}

bool hasAlike(const Model& model, const Model& other, Id id) {
  const Item* mine = model.find(ItemId{id});
  const Item* theirs = other.find(ItemId{id});
  return mine != nullptr && theirs != nullptr && mine->name == theirs->name &&
         mine->values == theirs->values;
}

py::list untrustedFilesOf(const Model& model) {
  py::list files;
  for (const NamedSubroutine& each : untrustedSubroutines(model)) {
    files.append(py::make_tuple(each.item, each.file->name()));
  }
  return files;
}

py::dict keepMass(ModelEdit& edit, Id body) {
  keepMassAsValues(edit, edit.result(), {body});
  return changedValues(edit.item({body}).values);
}

void bindEdit(py::module_& module) {
  py::class_<ModelEdit>(module, "Edit")
      .def(py::init<>())
      .def(py::init<Model>())
      .def("add", [](ModelEdit& edit, const std::string& type,
                     const std::string& name) { return edit.add(itemType(type), name).index; })
      .def("replace",
           [](ModelEdit& edit, Id id, const std::string& typeName, const std::string& name,
              const py::dict& values, const std::string& scriptData) {
             const ItemType& type = itemType(typeName);
             edit.replace({id}, type, name, toAssignments(type, name, values));
             edit.setScriptData({id}, scriptData);
           })
      .def("remove", remove)
      .def("check", check)
      .def("keep_mass_as_values", keepMass)
      .def("free_name", &ModelEdit::freeName)
      .def("name_of", [](const ModelEdit& edit, Id id) { return edit.item({id}).name; })
      .def("set_setting", setSetting)
      .def("set_parameter", [](ModelEdit& edit, const std::string& name,
                               const std::string& text) { edit.setParameter(name, text); })
      .def("parameter_numbers", numbersOf)
      .def("set_description", &ModelEdit::setDescription)
      .def("set_code", &ModelEdit::setCode)
      .def("result", &ModelEdit::result);
}

// The model, and the rows of its report.
py::tuple load(const std::string& path, bool keepsMimics, bool isFloating,
               const std::map<std::string, std::string>& packages,
               const std::optional<std::string>& meshUnit) {
  const ImportOptions options{keepsMimics,
                              isFloating,
                              {packages.begin(), packages.end()},
                              meshUnit ? std::optional(parseMeshUnit(*meshUnit)) : std::nullopt};
  OpenedFile file;
  {
    const py::gil_scoped_release released;
    file = openModel(path, options);
  }
  py::list report;
  for (const auto& [severity, item, message] : file.report) {
    report.append(py::make_tuple(nameOf(severity), item,
                                 py::bytes(message).attr("decode")("utf-8", "replace")));
  }
  return py::make_tuple(file.model, report);
}

}  // namespace

void bindModel(py::module_& module) {
  bindTables(module);
  bindFunctions(module);
  py::class_<Model>(module, "Model")
      .def("items", itemsOf)
      .def("parameters", parametersOf)
      .def("settings",
           [](const Model& model, const std::string& group) {
             return changedValues(model.settings(groupNamed(group)));
           })
      .def("has_alike", hasAlike)
      .def("owners_of_unloaded_python",
           [](const Model& model) { return ownersOfUnloadedCode(withSubroutinesTrusted(model)); })
      .def("untrusted_subroutines", untrustedFilesOf)
      .def("with_subroutines_trusted",
           [](const Model& model) { return withSubroutinesTrusted(model); })
      .def_property_readonly("description", &Model::description)
      .def_property_readonly("revision", &Model::revision)
      .def_property_readonly("code", &Model::code)
      .def("save", [](const Model& model, const std::string& path) {
        refuseSavingAsForeign(path);
        saveModel(model, path);
      });
  bindEdit(module);
  module.def("load", load);
  module.def("write_file", [](const std::filesystem::path& path, std::string_view bytes) {
    writeFile(path, bytes);
  });
}

}  // namespace pivotry::python
