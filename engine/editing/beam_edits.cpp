#include "engine/editing/beam_edits.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <fmt/core.h>

#include "engine/editing/relations.h"
#include "engine/editing/start_pose.h"
#include "engine/model/resolved_item.h"

namespace pivotry {
namespace {

constexpr double samePlaceShare = 1e-9;

double numberOf(const ModelEdit& edit, ItemId item, const char* parameter) {
  return ResolvedItem(edit.item(item), resolveParameters(edit.parameters())).number(parameter);
}

bool usesParameters(const Scalar& scalar) {
  return scalar.isExpression() && !namesUsedIn(scalar.text()).empty();
}

double chordOf(double length, double bend) {
  return bend == 0 ? length : length * std::sin(bend / 2) / (bend / 2);
}

// The chord shrinks as the bend grows to a whole turn.
double bendFor(double length, double chord) {
  constexpr int halvings = 60;
  double least = 0;
  double most = 2 * std::numbers::pi;
  for (int count = 0; count < halvings; ++count) {
    const double middle = (least + most) / 2;
    (chordOf(length, middle) > chord ? least : most) = middle;
  }
  return length - chord > samePlaceShare * length ? least : 0;
}

bool hasJointAtEachEnd(const Model& model, ItemId beam, double length) {
  const Constants constants = resolveParameters(model.parameters());
  bool atStart = false;
  bool atEnd = false;
  for (const Item* joint : model.items(Category::Joint)) {
    for (const ItemId id : joint->references()) {
      const Item& marker = model.at(id);
      if (carrierOf(model, marker).id == beam && marker.values.find("localPosition")) {
        const double share = ResolvedItem(marker, constants).vector("localPosition").x() / length;
        atStart = atStart || std::abs(share) < samePlaceShare;
        atEnd = atEnd || std::abs(share - 1) < samePlaceShare;
      }
    }
  }
  return atStart && atEnd;
}

void turnAboutOwnZ(ModelEdit& edit, ItemId node, double angle) {
  const Pose X_WN = ResolvedItem(edit.item(node), resolveParameters(edit.parameters()))
                        .pose("referencePosition", "referenceRotation");
  rewritePose(edit, node, "referencePosition", "referenceRotation", X_WN,
              X_WN * Pose{Vec3::Zero(), rotationFromAngles({0, 0, angle})}, 1);
}

}  // namespace

bool isLineBeam(const Item& item) {
  return item.values.find("furtherNodes") && item.values.at("shape") == Value("line") &&
         item.values.at("furtherNodes").references().empty();
}

Scalars storedPosition(const ModelEdit& edit, ItemId body, const Vec3& p_BP) {
  const Vec3 tidy = tidied(p_BP);
  Scalars position(tidy.data(), tidy.data() + 3);
  if (isLineBeam(edit.item(body)) &&
      std::abs(p_BP.x() / numberOf(edit, body, "length") - 1) < samePlaceShare) {
    position[0] = edit.item(body).values.at("length").as<Scalars>().front();
  }
  return position;
}

void setBeamLength(ModelEdit& edit, ItemId beam, const Value& length) {
  const Model before = edit.result();
  const Constants constants = resolveParameters(before.parameters());
  const double was = numberOf(edit, beam, "length");
  edit.set(beam, "length", length);
  const double now = numberOf(edit, beam, "length");
  const Relations relations(before);
  for (const Item* user : relations.usersOf(beam)) {
    if (!user->values.find("localPosition")) {
      continue;
    }
    Scalars position = user->values.at("localPosition").as<Scalars>();
    const double share = ResolvedItem(*user, constants).vector("localPosition").x() / was;
    if (std::abs(share - 1) < samePlaceShare) {
      position[0] = edit.item(beam).values.at("length").as<Scalars>().front();
    } else if (share != 0 && !usesParameters(position[0])) {
      position[0] = tidied(share * now, now);
    }
    edit.set(user->id, "localPosition", position);
  }
}

void reshapeBeam(ModelEdit& edit, ItemId beam, const std::string& parameter, const Value& value) {
  const bool setsLength = parameter == "length";
  const double length = numberOf(edit, beam, "length");
  const double bend = numberOf(edit, beam, "bend");
  const double chord = chordOf(length, bend);
  const Value other = edit.item(beam).values.at(setsLength ? "bend" : "length");
  const bool keepsEnds = (!setsLength || bend != 0) && chord > samePlaceShare * length &&
                         !usesParameters(other.as<Scalars>().front()) &&
                         hasJointAtEachEnd(edit.result(), beam, length);
  if (setsLength) {
    setBeamLength(edit, beam, value);
  } else {
    edit.set(beam, "bend", value);
  }
  if (!keepsEnds) {
    return;
  }
  const double wanted = numberOf(edit, beam, parameter.c_str());
  if (setsLength ? wanted < (1 - samePlaceShare) * chord : !(chordOf(1, wanted) > samePlaceShare)) {
    throw InputError(
        edit.item(beam).name,
        fmt::format("its ends are joined {:g} m apart, so it needs at least that length "
                    "and less than a whole turn of bend. Move one of its joints first.",
                    chord));
  }
  if (setsLength) {
    edit.set(beam, "bend", tidied(std::copysign(bendFor(wanted, chord), bend)));
  } else {
    setBeamLength(edit, beam, tidied(chord / chordOf(1, wanted), chord));
  }
  turnAboutOwnZ(edit, edit.item(beam).values.at("node").as<ItemId>(),
                (bend - numberOf(edit, beam, "bend")) / 2);
}

void setBeamMaterial(ModelEdit& edit, ItemId beam, const Material& material) {
  if (material.youngsModulus == 0) {
    throw InputError(fmt::format(
        "{} has no stiffness, which a beam needs. Choose another material.", material.name));
  }
  edit.set(beam, "youngsModulus", material.youngsModulus);
  edit.set(beam, "poissonsRatio", material.poissonsRatio);
  edit.set(beam, "density", material.density);
}

// ζ = ω τ / 2
double lightDampingAt(double frequency) {
  constexpr double ratio = 0.01;
  const double viscosity = 2 * ratio / frequency;
  return tidied(viscosity, 1e10 * viscosity);
}

double bendingFrequency(double root, double length, const CrossSection& section,
                        double youngsModulus, double density) {
  const double moment = std::min(section.momentAboutY(), section.momentAboutZ());
  return std::pow(root / length, 2) *
         std::sqrt(youngsModulus * moment / (density * section.area()));
}

}  // namespace pivotry
