#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "engine/import/deck/translator.h"

namespace pivotry::deck {
namespace {

using Reach = Translator::Reach;
using Reaction = Carrier::Reaction;
using VectorTerms = std::array<Term, 3>;

bool isZero(const VectorTerms& terms) {
  return std::ranges::all_of(terms, &Term::isZero);
}

Scalars scalarsOf(const VectorTerms& terms) {
  return {scalarOf(terms[0]), scalarOf(terms[1]), scalarOf(terms[2])};
}

std::pair<std::string, Value> loadVector(const VectorTerms& terms) {
  const bool isConstant = std::ranges::all_of(terms, &Term::isConstant);
  return {isConstant ? "loadVector" : "loadVectorUserFunction", scalarsOf(terms)};
}

// Makes the item of one force, as the plainest type that says the same.
class ForceMaker {
 public:
  ForceMaker(Builder& builder, const Origin& origin, Reach reach = Reach::Velocities)
      : builder_(builder),
        origin_(origin),
        units_(builder.deck.units),
        translator_(builder, origin, reach) {}

  void make(const Gravity& gravity) {
    const VectorTerms g_W =
        translate(gravity.acceleration, units_.length / units_.time / units_.time);
    for (const auto& [id, body] : builder_.bodies()) {
      if (!isZero(g_W) && !body.part->isGround && body.part->mass > 0) {
        const Origin& part = body.part->origin;
        const ItemId marker =
            builder_.add("MarkerBodyMass", part, {{"body", body.item}, {"show", false}}, "mass");
        builder_.add("Gravity", part, {{"marker", marker}, loadVector(g_W)}, "gravity");
      }
    }
  }

  void make(const ScalarForce& force) {
    const Term load = whileActive(translator_.translate(force.function) *
                                  (force.isTorque ? units_.torque() : units_.force));
    if (!force.isActionOnly) {
      addBetween(force.i, force.j, force.isTorque, load);
      return;
    }
    const VectorTerms alongZ = {0, 0, load};
    addAlongAxes({force.origin, force.i, std::nullopt, force.j},
                 force.isTorque ? VectorTerms() : alongZ, force.isTorque ? alongZ : VectorTerms(),
                 Reaction::None);
  }

  void make(const VectorForce& force) {
    const VectorTerms f = translate(force.force, units_.force);
    addAlongAxes(force, f, translate(force.torque, units_.torque()),
                 force.floating ? Reaction::AtI : Reaction::None);
  }

  void make(const Spring& spring) {
    const double length = spring.isTorsional ? 1 : units_.length;
    const double load = spring.isTorsional ? units_.torque() : units_.force;
    const SpringLaw law{spring.stiffness * load / length,
                        spring.damping * load * units_.time / length, spring.length * length,
                        spring.preload * load};
    if (origin_.period.isWhole()) {
      addSpring(spring.i, spring.j, spring.isTorsional, law);
      return;
    }
    const auto [s, rate] = deflection(translator_, spring.i, spring.j, spring.isTorsional);
    addBetween(spring.i, spring.j, spring.isTorsional,
               whileActive(law.preload - law.stiffness * (s - law.length) - law.damping * rate));
  }

  void make(const Bushing& bushing) {
    if (!origin_.period.isWhole()) {
      throw InputError(
          "a command switches it on or off between analyses, which a bushing cannot be. Write it "
          "as a force with expressions.");
    }
    const auto travels = [](const Vec6& six, double unit) { return tidy(six.head<3>() * unit); };
    const auto turns = [](const Vec6& six, double unit) { return tidy(six.tail<3>() * unit); };
    const double perLength = units_.force / units_.length;
    addPair("RigidBodySpringDamper", bushing.i, bushing.j,
            {{"stiffness", travels(bushing.stiffness, perLength)},
             {"damping", travels(bushing.damping, perLength * units_.time)},
             {"force", travels(bushing.preload, -units_.force)},
             {"rotationStiffness", turns(bushing.stiffness, units_.torque())},
             {"rotationDamping", turns(bushing.damping, units_.torque() * units_.time)},
             {"torque", turns(bushing.preload, -units_.torque())}});
  }

 private:
  // As a Spring, in SI.
  struct SpringLaw {
    double stiffness = 0;
    double damping = 0;
    double length = 0;
    double preload = 0;
  };

  static std::pair<Term, Term> deflection(Translator& translator, Id i, Id j, bool isTurn) {
    Term s = translator.measure(isTurn ? "az" : "dm", {i, j});
    return {s, isTurn ? translator.measure("wz", {i, j, j}) : translator.measure("vr", {i, j})};
  }

  Term whileActive(Term load) const {
    const Term t = Term::symbol("t");
    for (const auto& [symbol, time] :
         {std::pair(">=", origin_.period.from), {"<", origin_.period.until}}) {
      if (std::isfinite(time) && !load.isZero()) {
        load = Term::call("if", {Term::relation(t, symbol, builder_.secondsAt(time)), load, 0});
      }
    }
    return load;
  }

  VectorTerms translate(const Formulas& formulas, double unit) {
    VectorTerms terms;
    std::ranges::transform(formulas, terms.begin(), [&](const std::string& formula) {
      return whileActive(translator_.translate(formula) * unit);
    });
    return terms;
  }

  void addPair(std::string_view type, Id i, Id j, Assignments values) {
    values.emplace_back("marker0", builder_.marker(j).item);
    values.emplace_back("marker1", builder_.marker(i).item);
    builder_.addCarrier(origin_, {{builder_.add(type, origin_, values)}, i, j});
  }

  void addSpring(Id i, Id j, bool isTorsional, SpringLaw law) {
    if (!isTorsional && law.length < 0) {
      law.preload += law.stiffness * std::exchange(law.length, 0);
    }
    Assignments values = {{"stiffness", tidy(law.stiffness)},
                          {"damping", tidy(law.damping)},
                          {isTorsional ? "offset" : "referenceLength", tidy(law.length)},
                          {isTorsional ? "torque" : "force", tidy(-law.preload)}};
    if (isTorsional) {
      values.emplace_back("aboutAxis", true);
    }
    addPair(isTorsional ? "TorsionalSpringDamper" : "SpringDamper", i, j, values);
  }

  // Adams/View writes its springs as forces with such expressions.
  std::optional<SpringLaw> asSpring(const Term& load, Id i, Id j, bool isTurn) const {
    Translator probe = translator_;
    const auto [s, rate] = deflection(probe, i, j, isTurn);
    const std::optional<std::vector<double>> c = load.coefficientsOf({s, rate});
    if (!c || load.isConstant() || (*c)[1] > 0 || (*c)[2] > 0) {
      return std::nullopt;
    }
    const double stiffness = -(*c)[1];
    return stiffness > 0 ? SpringLaw{stiffness, -(*c)[2], (*c)[0] / stiffness, 0}
                         : SpringLaw{0, -(*c)[2], 0, (*c)[0]};
  }

  // A force that pushes I and J apart, or a torque about z of J.
  void addBetween(Id i, Id j, bool isTorque, const Term& load) {
    if (const std::optional<SpringLaw> law = asSpring(load, i, j, isTorque)) {
      addSpring(i, j, isTorque, *law);
    } else if (isTorque) {
      addAlongAxes({origin_, i, j, j}, {}, {0, 0, load}, Reaction::OnMarker);
    } else {
      showArrows();
      addPair("GeneralForce", i, j,
              withUses({{"direction", "line"}, {"push", Scalars{scalarOf(load)}}}, translator_));
    }
  }

  void addAlongAxes(const VectorForce& where, const VectorTerms& force, const VectorTerms& torque,
                    Reaction reaction) {
    const bool isPlain = translator_.uses().empty() && (isZero(force) || isZero(torque)) &&
                         builder_.isOnGround(where.floating.value_or(0));
    ItemId item =
        isPlain ? addPlainLoad(where, isZero(force) ? torque : force, isZero(force)) : ItemId();
    if (!item) {
      item = addGeneralForce(where, force, torque);
    }
    builder_.addCarrier(origin_, {{item}, where.i, where.floating.value_or(0), reaction});
  }

  // None unless its axes are fixed to the world, or to the part on which it acts.
  ItemId addPlainLoad(const VectorForce& where, const VectorTerms& along, bool isTorque) {
    const Frame& at = builder_.marker(where.i);
    const Frame axes = where.axes != 0 ? builder_.marker(where.axes) : Frame();
    const bool isBodyFixed = !builder_.isOnGround(where.axes);
    if (isBodyFixed && axes.part != at.part) {
      return {};
    }
    const Mat3 R_LA =
        isBodyFixed ? Mat3(at.X_WM.rotation.transpose() * axes.X_WM.rotation) : axes.X_WM.rotation;
    VectorTerms turned;
    for (int row = 0; row < 3; ++row) {
      const Vec3 weights = tidy(R_LA.row(row).transpose());
      turned.at(row) = weights[0] * along[0] + weights[1] * along[1] + weights[2] * along[2];
    }
    return builder_.add(isTorque ? "Torque" : "Force", origin_,
                        {{"marker", at.item}, {"bodyFixed", isBodyFixed}, loadVector(turned)});
  }

  ItemId addGeneralForce(const VectorForce& where, const VectorTerms& force,
                         const VectorTerms& torque) {
    Assignments values = {{"marker1", builder_.marker(where.i).item}};
    for (const auto& [key, marker] :
         {std::pair("marker0", where.floating.value_or(0)), {"axes", where.axes}}) {
      if (marker != 0) {
        values.emplace_back(key, builder_.marker(marker).item);
      }
    }
    for (const auto& [key, terms] : {std::pair("force", force), {"torque", torque}}) {
      if (!isZero(terms)) {
        values.emplace_back(key, scalarsOf(terms));
      }
    }
    showArrows();
    return builder_.add("GeneralForce", origin_, withUses(values, translator_));
  }

  // A general force is drawn only among the springs' arrows.
  void showArrows() { builder_.edit.setSetting("forces.springs", true); }

  Builder& builder_;
  const Origin& origin_;
  const Units& units_;
  Translator translator_;
};

template <class Force>
void buildAll(Builder& builder, const std::vector<Force>& forces, Reach reach = Reach::Velocities) {
  for (const Force& force : forces) {
    builder.log.attempt(force.origin, [&] {
      if (builder.isEverActive(force.origin)) {
        ForceMaker(builder, force.origin, reach).make(force);
      }
    });
  }
}

}  // namespace

void buildForces(Builder& builder) {
  buildAll(builder, builder.deck.gravities, Reach::Time);
  buildAll(builder, builder.deck.springs);
  buildAll(builder, builder.deck.bushings);
  buildAll(builder, builder.deck.scalarForces);
  buildAll(builder, builder.deck.vectorForces);
}

}  // namespace pivotry::deck
