#include "engine/editing/any_item.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/editing/coupler_presets.h"
#include "engine/editing/relations.h"
#include "engine/items/registry.h"
#include "engine/system/compile.h"

namespace pivotry {
namespace {

// The marker that fits the reference and can lie on the carrier. A frame is preferred to a point.
const ItemType* markerTypeOn(const ItemType& carrier, const Parameter& reference) {
  const ItemType* best = nullptr;
  for (const ItemType& type : itemTypes()) {
    if (type.category == Category::Marker && type.fits(reference) &&
        carrier.fits(*requiredReferences(type).front()) &&
        (best == nullptr || type.gives.size() > best->gives.size())) {
      best = &type;
    }
  }
  return best;
}

bool canCarry(const ItemType& carrier, const Parameter& reference) {
  return carrier.fits(reference) || markerTypeOn(carrier, reference) != nullptr;
}

// A ground has no node, and is given one that never moves.
const ItemType& nodeTypeOf(const Model& model, const Item& body) {
  return isGround(body) ? itemType("NodePointGround") : *model.at(body.references().front()).type;
}

// Only compiling tells which coordinates a body needs.
bool goTogether(const ItemType& node, const ItemType& body) {
  ModelEdit pair;
  const ItemId added = pair.add(body, "body");
  for (const Parameter* reference : requiredReferences(body)) {
    pair.set(added, reference->name, pair.add(node, reference->name));
  }
  return ErrorCollector().attempt([&] { compile(pair.result()); });
}

class Builder {
 public:
  Builder(ModelEdit& edit, const System& system, const ItemType& type, const std::string& name)
      : edit_(edit), system_(system), type_(type), name_(name), item_(edit.add(type, name)) {}

  ItemId build(const std::vector<ItemId>& hosts) {
    const std::vector<const Parameter*> references = requiredReferences(type_);
    for (std::size_t index = 0; index < references.size(); ++index) {
      const Parameter& reference = *references[index];
      const ItemId host = hosts.at(index) ? hosts[index] : addHost(reference);
      if (type_.category == Category::Coupler) {
        setCoupledJoint(edit_, item_, static_cast<int>(index) + 1, host);
      } else {
        edit_.set(item_, reference.name, fittingItemOn(host, reference));
      }
    }
    if (references.size() == 2 && actsThroughMarkers(type_)) {
      placeEnds(*references[0], hosts[0], *references[1], hosts[1]);
    }
    if (references.size() == 2 && type_.category == Category::Body && !hosts[1]) {
      layStraight(hosts[0], *references[1]);
    }
    return item_;
  }

 private:
  ItemId addHost(const Parameter& reference) {
    if (type_.category == Category::Body) {
      for (const ItemType& node : itemTypes()) {
        if (node.fits(reference) && goTogether(node, type_)) {
          return edit_.add(node, edit_.freeName(name_ + " node"));
        }
      }
    } else if (const ItemType& ground = itemType("Ground");
               canCarry(ground, reference) || canCarry(itemType("NodePointGround"), reference)) {
      return edit_.add(ground, edit_.freeName("ground"));
    }
    throw InputError(name_, fmt::format("its {} must be {}, and the model has none to spare. Add "
                                        "one first.",
                                        reference.name, describeTarget(reference)));
  }

  ItemId fittingItemOn(ItemId host, const Parameter& reference) {
    const Item given = edit_.item(host);
    ItemId carrier = host;
    if (isA(given, Category::Body) && !canCarry(*given.type, reference)) {
      carrier = isGround(given)
                    ? edit_.add(itemType("NodePointGround"), edit_.freeName(given.name + " node"))
                    : given.references().front();
    }
    const ItemType& carriersType = *edit_.item(carrier).type;
    const ItemType* markerType = markerTypeOn(carriersType, reference);
    if (carriersType.fits(reference) || markerType == nullptr) {
      return carrier;  // If it does not fit, compiling says why.
    }
    const ItemId marker = edit_.add(*markerType, edit_.freeName(name_ + " on " + given.name),
                                    {{requiredReferences(*markerType).front()->name, carrier}});
    if (edit_.item(marker).values.find("show")) {
      edit_.set(marker, "show", false);
    }
    if (edit_.item(marker).values.find("origin")) {  // So that its first coordinate starts at 0.
      const Record& node = edit_.item(carrier).values;
      const char* start =
          node.find("referencePosition") ? "referencePosition" : "referenceCoordinate";
      if (node.find(start) && !isGround(edit_.item(carrier))) {
        edit_.set(marker, "origin", Scalars{node.at(start).as<Scalars>().front()});
      }
    }
    return marker;
  }

  Pose poseOf(ItemId host) const {
    if (!host) {
      return {};
    }
    const Anchor& anchor = system_.sites[host.index].anchor;
    return system_.poseOf(anchor.node, system_.start) * anchor.X_NA;
  }

  // The new second node of an element lies its length further along x.
  void layStraight(ItemId firstHost, const Parameter& second) {
    const Record& element = edit_.item(item_).values;
    const Vec3 p_W = poseOf(firstHost).position;
    edit_.set(element.at(second.name).as<ItemId>(), "referencePosition",
              {p_W.x() + element.at("length").as<Scalars>().front().number(), p_W.y()});
  }

  // A new marker goes to where the other end is. What pulls along a line needs its ends apart.
  void placeEnds(const Parameter& first, ItemId firstHost, const Parameter& second,
                 ItemId secondHost) {
    const auto place = [this](const Parameter& end, ItemId host, const Pose& X_WM) {
      const auto marker = edit_.item(item_).values.at(end.name).as<ItemId>();
      if (marker == host || !edit_.item(marker).values.find("localPosition")) {
        return false;
      }
      const Pose X_BM = poseOf(host).inverse() * X_WM;
      edit_.set(marker, "localPosition", X_BM.position);
      if (edit_.item(marker).values.find("localRotation")) {
        edit_.set(marker, "localRotation", anglesFromRotation(X_BM.rotation));
      }
      return true;
    };
    Pose X_WFirst = poseOf(firstHost);
    Pose X_WSecond = poseOf(secondHost);
    if (type_.has(Feature::Tension)) {
      if ((X_WFirst.position - X_WSecond.position).norm() > 1e-9 * system_.length) {
        return;
      }
      X_WSecond.position.y() += system_.length;
      X_WFirst.position.y() -= system_.length;
    }
    if (!place(first, firstHost, X_WSecond)) {
      place(second, secondHost, X_WFirst);
    }
  }

  ModelEdit& edit_;
  const System& system_;
  const ItemType& type_;
  const std::string& name_;
  ItemId item_;
};

}  // namespace

std::vector<const Parameter*> requiredReferences(const ItemType& type) {
  std::vector<const Parameter*> references;
  for (const Parameter& parameter : type.parameters) {
    if (parameter.kind == Parameter::Kind::Reference && parameter.whenEmpty.empty()) {
      references.push_back(&parameter);
    }
  }
  return references;
}

std::vector<ItemId> hostsFor(const Model& model, const ItemType& type, const Parameter& reference) {
  std::vector<ItemId> hosts;
  if (type.category == Category::Body) {
    hosts.emplace_back();
  } else {
    std::map<const ItemType*, bool> carries;
    for (const ItemType& each : itemTypes()) {
      carries[&each] = canCarry(each, reference);
    }
    bool hasGround = false;
    for (const Item* body : model.items(Category::Body)) {
      hasGround = hasGround || isGround(*body);
      if (carries[body->type] || carries[&nodeTypeOf(model, *body)]) {
        hosts.push_back(body->id);
      }
    }
    if (!hasGround && (carries[&itemType("Ground")] || carries[&itemType("NodePointGround")])) {
      hosts.emplace_back();
    }
  }
  for (const Item* item : model.items()) {
    if (!isA(*item, Category::Body) && item->type->fits(reference)) {
      hosts.push_back(item->id);
    }
  }
  return hosts;
}

std::vector<ItemId> likelyHosts(const Model& model, const ItemType& type,
                                const std::vector<ItemId>& selected) {
  const std::vector<const Parameter*> references = requiredReferences(type);
  std::vector<ItemId> chosen(references.size());
  if (type.category == Category::Body) {
    return chosen;
  }
  const auto isFixed = [&](ItemId id) { return !id || isGround(carrierOf(model, model.at(id))); };
  // From the last, so that one selected body becomes the child.
  for (std::size_t index = references.size(); index-- > 0;) {
    std::vector<ItemId> hosts = hostsFor(model, type, *references[index]);
    std::erase_if(hosts, [&](ItemId id) { return id && std::ranges::count(chosen, id) > 0; });
    const bool wantsGround = index + 1 < references.size() && !isFixed(chosen.back());
    auto best = std::ranges::find_if(hosts, [&](ItemId id) { return isFixed(id) == wantsGround; });
    for (const ItemId each : selected) {  // The last that fits wins.
      auto offered = std::ranges::find(hosts, each);
      if (offered == hosts.end()) {
        offered = std::ranges::find(hosts, carrierOf(model, model.at(each)).id);
      }
      if (offered != hosts.end()) {
        best = offered;
      }
    }
    if (!hosts.empty()) {
      chosen[index] = best != hosts.end() ? *best : hosts.front();
    }
  }
  return chosen;
}

ItemId addAnyItem(ModelEdit& edit, const System& system, const ItemType& type,
                  const std::string& name, const std::vector<ItemId>& hosts) {
  if (&type == &itemType("Spline")) {  // Its id must be free.
    const ItemId spline = createSpline(edit);
    edit.rename(spline, name);
    return spline;
  }
  return Builder(edit, system, type, name).build(hosts);
}

}  // namespace pivotry
