#include "engine/items/loads/load.h"

namespace pivotry::items {
namespace {

// Q = (∫ ρ J_pos dV)ᵀ b, as a sum over the marker's shares of mass.
class MassProportional {
 public:
  MassProportional(const ResolvedItem& item, SystemBuilder& builder)
      : source_(item, builder, "loadVector") {
    const Site& site = builder.site(item.reference("marker"));
    for (const MassShare& share : site.masses) {
      shares_.push_back({PointAttachment(builder.attach(share.place)), share.mass});
    }
    source_.drawAt(site.anchor, 1, item, builder);
    if (site.strand != noStrand) {
      source_.spreadAlong(site.strand, builder);
    }
    if (source_.isConstant()) {
      builder.giveLastLoadPotential();
    }
  }

  // A constant one has a potential, and any other does work.
  void apply(const Kinematics& kinematics, Equations& equations) const {
    const Vec3 acceleration_W = source_.value(kinematics);
    for (const auto& [place, mass] : shares_) {
      if (place.isAtCentre && source_.isConstant()) {  // As gravity nearly always is.
        equations.forces_W[place.node].head<3>() += mass * acceleration_W;
        continue;
      }
      const Vec6 load_W = kinematics.point(place).fromForce(mass * acceleration_W);
      if (source_.isConstant()) {
        equations.forces_W[place.node] += load_W;
      } else {
        supply(kinematics, place.node, load_W, equations);
      }
    }
  }

  void addStiffness(const Kinematics& kinematics, const LoadStiffness& stiffness) const {
    const Vec3 acceleration_W = source_.value(kinematics);
    for (const auto& [place, mass] : shares_) {
      if (!place.isAtCentre) {
        stiffness.addDeadForce(place.node, kinematics.point(place).lever_W, mass * acceleration_W);
      }
    }
  }

  void report(const Kinematics& kinematics, Readout& readout) const {
    const Vec3 acceleration_W = source_.reportValue(kinematics, Mat3::Identity(), readout);
    Effort effort;
    for (const auto& [place, mass] : shares_) {
      effort.force_W += mass * acceleration_W;
      effort.power += mass * acceleration_W.dot(kinematics.point(place).v_WM);
      if (source_.isConstant()) {
        effort.potential -= mass * acceleration_W.dot(kinematics.point(place).p_WM);
      }
    }
    source_.effortIn(readout) = effort;
  }

 private:
  struct Share {
    PointAttachment place;
    double mass = 0;
  };

  LoadSource source_;
  std::vector<Share> shares_;
};

}  // namespace

ItemType loadMassProportional() {
  return {.name = "LoadMassProportional",
          .label = "Gravity",
          .category = Category::Load,
          .help = "A force on every part of a body, in proportion to its mass.",
          .parameters = loadVectorParameters("m/s^2", "The force for each kg, in world axes.") +
                        ParameterTable{loadMarkerParameter(Feature::Mass), showParameter()},
          .compile = Loads<MassProportional>::compile,
          .alias = "Gravity"};
}

}  // namespace pivotry::items
