#include "engine/editing/pasting.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/editing/excerpt.h"
#include "engine/editing/named_parameters.h"
#include "engine/editing/renaming.h"
#include "engine/io/model_file.h"
#include "engine/model/resolved_item.h"

namespace pivotry {
namespace {

// "link 3" gives "link".
std::string withoutNumber(const std::string& name) {
  const std::size_t end = name.find_last_not_of("0123456789");
  const bool hasNumber = end > 0 && end < name.size() - 1 && name[end] == ' ';
  return hasNumber ? name.substr(0, end) : name;
}

// An expression of named parameters keeps following them.
Scalar shifted(const Scalar& scalar, double value, double shift) {
  if (std::abs(shift) < 1e-12) {
    return scalar;
  }
  if (!scalar.isExpression() || namesUsedIn(scalar.text()).empty()) {
    return value + shift;
  }
  return fmt::format("{} {} {:.15g} m", scalar.text(), shift < 0 ? '-' : '+', std::abs(shift));
}

class Paster {
 public:
  Paster(ModelEdit& edit, const Model& excerpt)
      : edit_(edit),
        target_(edit.result()),
        excerpt_(excerpt),
        relations_(excerpt),
        constants_(resolveParameters(excerpt.parameters())),
        newIds_(excerpt.idLimit()),
        isPart_(excerpt.idLimit()) {}

  Pasted paste(const Vec3& offset_W) {
    for (const Item* item : excerpt_.items()) {
      if (!isContext(*item)) {
        copies_.push_back(item);
      }
    }
    if (copies_.empty()) {
      throw InputError("there are no items to paste. Select some, and copy them first.");
    }
    addCode();
    addParameters();
    addItems();
    for (const Item* item : copies_) {
      findContextOf(*item);
      fill(*item);
      keepSplineIdUnique(*item);
      if (!isPart_[item->id.index]) {
        pasted_.items.push_back(newIdOf(*item));
      }
    }
    moveAside(offset_W);
    return pasted_;
  }

 private:
  ItemId& newIdOf(const Item& item) { return newIds_[item.id.index]; }

  // Joined texts could redefine each other's functions.
  void addCode() {
    const auto user =
        std::ranges::find_if(copies_, [](const Item* item) { return usesPython(*item); });
    if (user == copies_.end() || trim(target_.code()) == trim(excerpt_.code())) {
      return;
    }
    if (!target_.code().empty()) {
      throw InputError((*user)->name,
                       "it has a Python function, and this model has other Python code, which "
                       "cannot be merged with it. Copy it without its function.");
    }
    edit_.setCode(excerpt_.code());
  }

  void addParameters() {
    const Constants present = resolveParameters(target_.parameters());
    std::vector<NamedParameter> missing;
    for (const NamedParameter& parameter : excerpt_.parameters()) {
      const Quantity& own = constants_.at(parameter.name);
      const auto suits = [&](const std::string& name) {
        const auto other = present.find(name);
        return other == present.end()
                   ? name == parameter.name || !constants_.contains(name)
                   : other->second.value == own.value && other->second.dimension == own.dimension;
      };
      std::string name = parameter.name;
      for (int number = 2; !suits(name); ++number) {
        name = fmt::format("{}_{}", parameter.name, number);
      }
      if (name != parameter.name) {
        newNames_[parameter.name] = name;
        note("", fmt::format("the parameter {} has another value here, so the copies use {}.",
                             quote(parameter.name), quote(name)));
      }
      if (!present.contains(name)) {
        missing.push_back({name, parameter.value});
      }
    }
    for (const NamedParameter& parameter : missing) {
      edit_.setParameter(parameter.name, withNewNames(parameter.value, newNames_));
    }
  }

  // Owners are named first, so that their parts can follow: "crank 2", "crank 2 node".
  void addItems() {
    std::vector<std::string> names(excerpt_.idLimit());
    for (const Item* item : copies_) {
      names[item->id.index] = item->name;
      for (const Item* part : relations_.partsOf(*item)) {
        isPart_[part->id.index] = true;
      }
    }
    for (const Item* item : copies_) {
      if (!isPart_[item->id.index]) {
        const std::string name = names[item->id.index] = claimName(item->name);
        for (const Item* part : relations_.partsOf(*item)) {
          std::string& partsName = names[part->id.index];
          partsName = nameFollowing(relations_, *part, partsName, *item, name);
        }
      }
    }
    for (const Item* item : copies_) {
      const std::string& name = names[item->id.index];
      newIdOf(*item) = edit_.add(*item->type, isPart_[item->id.index] ? claimName(name) : name);
    }
  }

  std::string claimName(const std::string& wanted) {
    const std::string stem = withoutNumber(wanted);
    std::string name = wanted;
    while (target_.find(name) != nullptr || !claimed_.insert(name).second) {
      name = fmt::format("{} {}", stem, ++lastNumbers_.try_emplace(stem, 1).first->second);
    }
    return name;
  }

  void fill(const Item& item) {
    Assignments values = valuesWithNewIds(item, newIds_);
    const Assignments rewritten = rowsWithNewNames(item.values, newNames_);
    values.insert(values.end(), rewritten.begin(), rewritten.end());
    const std::string name = edit_.item(newIdOf(item)).name;
    edit_.replace(newIdOf(item), *item.type, name, values);
  }

  // What is fixed can be added if it is missing. A moving body cannot be made up.
  void findContextOf(const Item& user) {
    for (const ItemId id : user.references()) {
      const Item& context = excerpt_.at(id);
      if (newIdOf(context)) {
        continue;
      }
      if (const Item* like = findLike(context)) {
        newIdOf(context) = like->id;
      } else if (isGround(carrierOf(excerpt_, context))) {
        newIdOf(context) = edit_.add(*context.type, claimName(context.name));
        findContextOf(context);
        fill(context);
      } else {
        throw InputError(user.name,
                         fmt::format("it needs the {} {}, which this model does not "
                                     "have. Select that too, and copy again.",
                                     nameOf(context.type->category), quote(context.name)));
      }
    }
  }

  // Any ground will do that lies in the same place.
  const Item* findLike(const Item& context) const {
    const auto isAlike = [&](const Item* item) {
      const auto agrees = [&](const char* key) {
        return !item->values.find(key) || item->values.at(key) == context.values.at(key);
      };
      return item != nullptr && item->type == context.type &&
             (!isGround(context) || (agrees("referencePosition") && agrees("referenceRotation")));
    };
    if (const Item* namesake = target_.find(context.name); isAlike(namesake)) {
      return namesake;
    }
    const std::vector<const Item*> items = target_.items(context.type->category);
    const auto other = std::ranges::find_if(items, isAlike);
    return isGround(context) && other != items.end() ? *other : nullptr;
  }

  void keepSplineIdUnique(const Item& item) {
    if (item.type->name != "Spline") {
      return;
    }
    const Model model = edit_.result();
    const Constants constants = resolveParameters(model.parameters());
    std::set<int> taken;
    for (const Item* other : model.items(Category::Coupler)) {
      if (other->type == item.type && other->id.index < newIdOf(item).index) {
        taken.insert(ResolvedItem(*other, constants).integer("id"));
      }
    }
    if (taken.contains(ResolvedItem(item, constants_).integer("id"))) {
      const int id = *taken.rbegin() + 1;
      edit_.set(newIdOf(item), "id", id);
      note(model.at(newIdOf(item)).name, fmt::format("its id was taken, and is now {}.", id));
    }
  }

  void moveAside(Vec3 offset_W) {
    const auto isPlanar = [](const Item* item) {
      const auto row = item->values.find("referencePosition");
      return row && item->values.table()[*row].components.size() == 2;
    };
    if (std::ranges::any_of(copies_, isPlanar)) {
      offset_W = {offset_W.x(), offset_W.y() + offset_W.z(), 0};
    }
    const bool hasBodies =
        std::ranges::any_of(copies_, [](const Item* item) { return isA(*item, Category::Body); });
    for (const Item* item : copies_) {
      const std::vector<ItemId> references = item->references();
      const Item* base = references.empty() ? nullptr : &excerpt_.at(references.front());
      if (item->values.find("referencePosition")) {
        move(*item, "referencePosition", offset_W);
      } else if (base != nullptr && isContext(*base) && item->values.find("localPosition") &&
                 (isA(*item, Category::Shape) ||
                  (hasBodies && isGround(carrierOf(excerpt_, *item))))) {
        move(*item, "localPosition", axesOf(*base).transpose() * offset_W);
      }
    }
  }

  // Those of a ground, or of a shape on it, in the world.
  Mat3 axesOf(const Item& item) const {
    const ResolvedItem resolved(item, constants_);
    if (isA(item, Category::Shape)) {
      return axesOf(carrierOf(excerpt_, item)) *
             rotationFromAngles(resolved.vector("localRotation"));
    }
    return resolved.has("referenceRotation")
               ? rotationFromAngles(resolved.vector("referenceRotation"))
               : Mat3::Identity();
  }

  void move(const Item& item, const char* key, const Vec3& shift) {
    const Vec3 position = ResolvedItem(item, constants_).vector(key);
    Scalars scalars = edit_.item(newIdOf(item)).values.at(key).as<Scalars>();
    for (int axis = 0; axis < std::ssize(scalars); ++axis) {
      scalars[axis] = shifted(scalars[axis], position[axis], shift[axis]);
    }
    edit_.set(newIdOf(item), key, scalars);
  }

  void note(const std::string& item, const std::string& message) {
    pasted_.notes.push_back({Severity::Note, item, message});
  }

  ModelEdit& edit_;
  Model target_;
  const Model& excerpt_;
  Relations relations_;
  Constants constants_;
  std::vector<const Item*> copies_;
  std::vector<ItemId> newIds_;  // These two go by the index in the excerpt.
  std::vector<bool> isPart_;
  NewNames newNames_;  // Of parameters.
  std::set<std::string> claimed_;
  std::map<std::string, int> lastNumbers_;
  Pasted pasted_;
};

}  // namespace

Pasted paste(ModelEdit& edit, const Model& excerpt, const Vec3& offset_W) {
  return Paster(edit, excerpt).paste(offset_W);
}

Model readPastedText(std::string_view text) {
  if (text.find("\"format\"") == std::string_view::npos) {
    throw InputError(
        "the clipboard holds no Pivotry items. Select some in a Pivotry window, and copy them.");
  }
  try {
    return readModel(text);
  } catch (const InputError& error) {
    throw InputError(fmt::format("the text on the clipboard cannot be pasted: {}",
                                 describe(error.diagnostics().front())));
  }
}

}  // namespace pivotry
