// Any model that the edit gate lets through saves and loads to itself. The models are drawn from
// the parameter tables, so new types and settings take part. They need not compile.

#include <bit>

#include <fmt/core.h>

#include "engine/io/model_file.h"
#include "engine/items/registry.h"
#include "engine/model/code.h"
#include "engine/model/file_paths.h"
#include "engine/model/model_edit.h"
#include "engine/model/settings.h"
#include "engine/properties/dice.h"
#include "support/awkward_names.h"
#include "support/checks.h"

namespace pivotry::test {
namespace {

class ModelMaker {
 public:
  ModelMaker(Dice& dice, std::filesystem::path folder) : dice_(dice), folder_(std::move(folder)) {}

  Model make() {
    edit_.setDescription(anyLines());
    edit_.setCode(anyLines());
    for (int count = dice_.below(5); count > 0; --count) {
      const auto name = dice_.oneOf<std::string>({"a", "b_2", "format", "csv", "python", "m"});
      edit_.setParameter(name, anyScalar());
    }
    for (int count = dice_.below(30); count > 0; --count) {
      const ItemType& type = itemTypes()[dice_.below(itemTypes().size())];
      const ItemId item = edit_.add(type, edit_.freeName(dice_.oneOf(awkwardNames())));
      if (dice_.oneIn(8)) {
        edit_.remove(item);  // It leaves a gap in the ids.
      } else {
        items_.push_back(item);
      }
    }
    for (const ItemId item : items_) {
      fill(item);
    }
    for (const SettingsGroup group : settingsGroups) {
      for (const Parameter& setting : settingsTable(group)) {
        if (dice_.oneIn(6)) {
          edit_.setSetting(setting.name, anyValue(setting));
        }
      }
    }
    return edit_.result();
  }

 private:
  void fill(ItemId item) {
    for (const Parameter& parameter : edit_.item(item).type->parameters) {
      if (dice_.oneIn(2)) {
        edit_.set(item, parameter.name, anyValue(parameter));
      }
    }
    if (dice_.oneIn(5)) {
      edit_.setScriptData(item,
                          fmt::format(R"({{"z":[0.1,null],"a":{}}})", jsonString(anyLines())));
    }
  }

  std::string anyLines() {
    std::string text;
    for (int count = dice_.below(4); count > 0; --count) {
      text += dice_.oneOf(awkwardNames());
      text += dice_.oneOf<std::string>({"\n", "\r\n", "\t\n\n"});
    }
    return text;
  }

  // The corners of the doubles, any bit pattern, and expressions as people lay them out.
  Scalar anyScalar() {
    using Limits = std::numeric_limits<double>;
    switch (dice_.below(4)) {
      case 0: return dice_.between(-10, 10);
      case 1: {
        const auto number = std::bit_cast<double>(dice_.bits());
        return std::isnan(number) ? 1 : number;
      }
      case 2:
        return dice_.oneOf<double>({0, -0.0, 1, -1, 0.1 + 0.2, 1e15, 0x1p53 + 2, 0x1p64, -0x1p63,
                                    Limits::denorm_min(), Limits::max(), -Limits::infinity()});
      default:
        return dice_.oneOf<std::string>({"a", "2*b_2 + 1", "5 cm", "90 deg", "90°", "-a^2", "(1)",
                                         "if(t < 1, max(a, 2), -3)", "1 +\t2", "a\n+ 1", "+1",
                                         "1e400", "3 × 2", "dm(1, 2)"});
    }
  }

  Scalars anyScalars(std::size_t count) {
    Scalars scalars;
    while (scalars.size() < count) {
      scalars.push_back(anyScalar());
    }
    return scalars;
  }

  Value anyValue(const Parameter& parameter) {
    using Kind = Parameter::Kind;
    const std::size_t width = parameter.components.size();
    switch (parameter.kind) {
      case Kind::Flag: return dice_.oneIn(2);
      case Kind::Choice: return dice_.oneOf(parameter.choices);
      case Kind::Reference: return dice_.oneOf(items_);
      case Kind::References: {
        ItemIds some(dice_.below(4));
        std::ranges::generate(some, [&] { return dice_.oneOf(items_); });
        return some;
      }
      case Kind::Table: return anyScalars(width * (2 + dice_.below(3)));
      case Kind::List: return anyScalars(width * dice_.below(4));
      case Kind::Text: return dice_.oneOf(awkwardNames());
      case Kind::Subroutine: return dice_.oneOf(awkwardNames()) + ".so";
      case Kind::File: return pathIn(dice_.oneOf(awkwardNames()) + ".stl", folder_).string();
      case Kind::Function: return dice_.oneIn(3) ? Value(unloadedCode("law")) : anyScalars(width);
      case Kind::Integer:
      case Kind::Number:
      case Kind::Vector:
      case Kind::Color:
      case Kind::Switches: break;
    }
    return anyScalars(width);
  }

  Dice& dice_;
  std::filesystem::path folder_;
  ModelEdit edit_;
  ItemIds items_;
};

// Ids and addresses differ between two models, so items and code are told by their names.
std::vector<std::string> namesWithin(const Model& model, const Value& value) {
  std::vector<std::string> names;
  for (const ItemId id : value.references()) {
    names.push_back(id ? model.at(id).name : "");
  }
  if (const CodeFunction* code = codeIn(value)) {
    names.push_back(code->name());
  }
  return names;
}

void expectSameValues(const Model& model, const Record& values, const Model& loaded,
                      const Record& loadedValues) {
  ASSERT_EQ(&values.table(), &loadedValues.table());
  for (std::size_t row = 0; row < values.size(); ++row) {
    const std::vector<std::string> names = namesWithin(model, values[row]);
    EXPECT_EQ(namesWithin(loaded, loadedValues[row]), names) << values.table()[row].name;
    EXPECT_TRUE(!names.empty() || loadedValues[row] == values[row]) << values.table()[row].name;
  }
}

void expectSameModel(const Model& model, const Model& loaded) {
  EXPECT_EQ(loaded.description(), model.description());
  EXPECT_EQ(loaded.code(), model.code());
  EXPECT_EQ(loaded.parameters(), model.parameters());
  for (const SettingsGroup group : settingsGroups) {
    expectSameValues(model, model.settings(group), loaded, loaded.settings(group));
  }
  const std::vector<const Item*> items = model.items();
  const std::vector<const Item*> loadedItems = loaded.items();
  ASSERT_EQ(loadedItems.size(), items.size());
  for (std::size_t index = 0; index < items.size(); ++index) {
    EXPECT_EQ(loadedItems[index]->name, items[index]->name);
    EXPECT_EQ(loadedItems[index]->scriptData, items[index]->scriptData);
    expectSameValues(model, items[index]->values, loaded, loadedItems[index]->values);
  }
}

TEST(RandomModel, SavesAndLoadsToItselfAndToTheSameBytes) {
  const ScratchFolder folder;
  std::filesystem::create_directory(folder / "models");
  const std::filesystem::path path = folder / "models/random.pivotry";
  forEachSeed(200, [&](Dice& dice) {
    const Model model = ModelMaker(dice, folder / "meshes").make();
    saveModel(model, path);
    const std::string text = textOf(path);
    const Model loaded = loadModel(path);
    expectSameModel(model, loaded);
    saveModel(loaded, path);
    EXPECT_EQ(textOf(path), text);
  });
}

}  // namespace
}  // namespace pivotry::test
