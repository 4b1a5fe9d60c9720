#include "ui/panels/coupler_form.h"

#include "engine/editing/coupler_presets.h"
#include "ui/document.h"

namespace pivotry {

void adaptToCoupler(ParameterForm::Binding& binding, const Document& document, ItemId coupler) {
  binding.write = [&document, coupler](ModelEdit& edit, std::size_t /*record*/,
                                       const std::string& name, const Value& value) {
    if (!name.starts_with("joint")) {
      edit.set(coupler, name, value);
      return;
    }
    const auto& joint = value.as<std::string>();
    setCoupledJoint(edit, coupler, name.back() - '0',
                    joint.empty() ? ItemId{} : document.model().at(joint).id);
  };
  binding.isNeedless = [&document](const Record& values, std::size_t row) {
    const std::string& name = values.table()[row].name;
    if (!name.starts_with("freedom") || !values.isDefault(row)) {
      return false;
    }
    const Item* joint =
        document.model().find(values.at(std::string("joint") + name.back()).as<ItemId>());
    return joint == nullptr || !hasTurnAndTravel(*joint);
  };
}

}  // namespace pivotry
