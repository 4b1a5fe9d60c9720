#include "engine/model/code.h"

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/model/model_edit.h"

namespace pivotry {
namespace {

class UnloadedCode final : public CodeFunction {
 public:
  explicit UnloadedCode(std::string name, std::string item = {})
      : CodeFunction(std::move(name)), item_(std::move(item)) {}

  void evaluate(std::span<const double> /*arguments*/,
                std::span<double> /*results*/) const override {
    throw CodeError(item_,
                    fmt::format("the Python function {} is not loaded, because the file was "
                                "not trusted. Trust it when the window asks, or use --trust.",
                                quote(name())));
  }

  FunctionPointer boundTo(const FunctionSite& site) const override {
    return std::make_shared<UnloadedCode>(name(), site.item);
  }

  bool isLoaded() const override { return false; }

 private:
  std::string item_;
};

bool isUnloaded(const Value& value) {
  const CodeFunction* code = codeIn(value);
  return code != nullptr && !code->isLoaded();
}

}  // namespace

const CodeFunction* codeIn(const Value& value) {
  return value.is<FunctionPointer>()
             ? dynamic_cast<const CodeFunction*>(value.as<FunctionPointer>().get())
             : nullptr;
}

FunctionPointer unloadedCode(std::string name) {
  return std::make_shared<UnloadedCode>(std::move(name));
}

std::vector<std::string> ownersOfUnloadedCode(const Model& model) {
  std::vector<std::string> owners;
  const Record& settings = model.settings(SettingsGroup::Solver);
  for (std::size_t row = 0; row < settings.size(); ++row) {
    if (isUnloaded(settings[row])) {
      owners.push_back(settings.table()[row].name);
    }
  }
  for (const Item* item : model.items()) {
    for (const Record::Entry& entry : item->values.given()) {
      if (isUnloaded(entry.value)) {
        owners.push_back(item->name);
        break;
      }
    }
  }
  return owners;
}

Model withoutCode(const Model& model) {
  ModelEdit edit(model);
  for (const Item* item : model.items()) {
    for (const Record::Entry& entry : item->values.given()) {
      if (codeIn(entry.value) != nullptr) {
        edit.clear(item->id, item->values.table()[entry.row].name);
      }
    }
  }
  return edit.result();
}

}  // namespace pivotry
