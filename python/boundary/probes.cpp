#include "python/boundary/probes.h"

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <utility>

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/system/coupler_reading.h"
#include "engine/system/slope.h"
#include "engine/system/strand.h"

namespace pivotry::python {
namespace {

enum class Quantity {
  Position,
  Velocity,
  Acceleration,
  Rotation,
  RotationMatrix,
  AngularVelocity,
  AngularAcceleration
};

void append(const Vec3& vector, std::vector<double>& numbers) {
  numbers.insert(numbers.end(), vector.begin(), vector.end());
}

const Site& siteOf(const System& system, ItemId item) {
  return system.sites[system.model.at(item).id.index];
}

// Its acceleration costs a solve, and means nothing unless it is asked for.
SectionMotion motionOf(ItemId item, const Vec3& p_BP, bool withAcceleration, Instant& instant) {
  const System& system = instant.system();
  const Site& site = siteOf(system, item);
  if (site.strand != noStrand && site.carrier == item) {
    const Strand& strand = *system.strands[site.strand];
    if (withAcceleration) {
      const Readout& now = instant.readoutFor(item);
      return strand.motionOf(p_BP, now.kinematics, now.accelerations_W);
    }
    return strand.motionOf(p_BP, instant.kinematics(), {});
  }
  if (const int node = site.anchor.node;
      hasSlope(system, node) && system.nodes[node].item == item) {
    const auto partAt = [&](int index) {
      PlanarMotion part = planarMotionOf(index, instant.kinematics(), {});
      part[2] = withAcceleration ? Vec2(instant.accelerationOf(index).head<2>()) : part[2];
      return part;
    };
    return motionAlong(partAt(node), partAt(node + 1));
  }
  const Attachment place = system.attach(site.anchor * Pose{p_BP});
  const Vec6 acceleration_W = withAcceleration ? instant.accelerationOf(place.node) : Vec6::Zero();
  const NodeMotion& node = instant.kinematics().nodes[place.node];
  return SectionMotion{{node.p_WC, node.R_WN}, node.velocity(), acceleration_W}.shifted(
      {place.lever_N, place.R_NM});
}

Vec3 measure(Quantity quantity, const SectionMotion& frame) {
  switch (quantity) {
    case Quantity::Position: return frame.X_WS.position;
    case Quantity::Velocity: return frame.velocity_W.head<3>();
    case Quantity::AngularVelocity: return frame.velocity_W.tail<3>();
    case Quantity::Acceleration: return frame.acceleration_W.head<3>();
    case Quantity::AngularAcceleration: return frame.acceleration_W.tail<3>();
    default: return anglesFromRotation(frame.X_WS.rotation);
  }
}

// An output is made of its system's numbers, so it is looked up again when that changes.
class NamedOutput {
 public:
  NamedOutput(ItemId item, std::string name, std::optional<Vec3> p_BP = {})
      : item_(item), name_(std::move(name)), p_BP_(std::move(p_BP)) {
    const std::array ofMotion = {"Distance",      "Displacement",  "Position",
                                 "Velocity",      "Rotation",      "AngularVelocity",
                                 "JointPosition", "JointVelocity", "Angle"};
    needsEffort_ = std::ranges::count(ofMotion, name_) == 0;
  }

  void read(Instant& instant, std::vector<double>& numbers) {
    if (!output_ || revision_ != instant.system().model.revision()) {
      output_ = find(instant.system());
      revision_ = instant.system().model.revision();
    }
    const std::shared_ptr<const Output> output = output_;
    const Vec3 value =
        output->read(needsEffort_ ? instant.readoutFor(item_) : instant.motion()).value;
    numbers.insert(numbers.end(), value.data(), value.data() + output->size);
  }

 private:
  std::vector<Output> offered(const System& system) const {
    if (!item_) {
      return outputsOfModel();
    }
    return p_BP_ ? outputsAt(system, item_, *p_BP_) : outputsOf(system, item_);
  }

  std::shared_ptr<const Output> find(const System& system) const {
    std::vector<std::string> names;
    for (const Output& output : offered(system)) {
      if (output.name == name_) {
        return std::make_shared<Output>(output);
      }
      names.push_back(output.name);
    }
    throw InputError(item_ ? system.nameOf(item_) : "",
                     fmt::format("it has no output {}. Choose {}.", name_, listNames(names, "or")));
  }

  ItemId item_;
  std::string name_;
  std::optional<Vec3> p_BP_;
  bool needsEffort_ = true;
  std::uint64_t revision_ = 0;
  std::shared_ptr<const Output> output_;
};

}  // namespace

Probe frameProbe(ItemId item, const Vec3& p_BP, const std::string& variable) {
  static const std::map<std::string, Quantity> quantities = {
      {"Position", Quantity::Position},
      {"Velocity", Quantity::Velocity},
      {"Acceleration", Quantity::Acceleration},
      {"Rotation", Quantity::Rotation},
      {"RotationMatrix", Quantity::RotationMatrix},
      {"AngularVelocity", Quantity::AngularVelocity},
      {"AngularAcceleration", Quantity::AngularAcceleration}};
  const bool isLocal = variable.ends_with("Local");
  const Quantity quantity = quantities.at(variable.substr(0, variable.find("Local")));
  const bool isAcceleration =
      quantity == Quantity::Acceleration || quantity == Quantity::AngularAcceleration;
  return {[=](Instant& instant, std::vector<double>& numbers) {
    const SectionMotion frame = motionOf(item, p_BP, isAcceleration, instant);
    const Mat3& R_WM = frame.X_WS.rotation;
    if (quantity == Quantity::RotationMatrix) {
      for (int row = 0; row < 3; ++row) {
        append(R_WM.row(row), numbers);
      }
      return;
    }
    const Vec3 value_W = measure(quantity, frame);
    append(isLocal ? Vec3(R_WM.transpose() * value_W) : value_W, numbers);
  }};
}

Probe coordinatesProbe(std::vector<int> nodes, int order) {
  return {[nodes = std::move(nodes), order](Instant& instant, std::vector<double>& numbers) {
    const System& system = instant.system();
    const std::function accelerationOf = [&](int node) { return instant.accelerationOf(node); };
    for (const int node : nodes) {
      instant.layout().read(node, order, system, instant.kinematics(), accelerationOf, numbers);
    }
  }};
}

Probe outputProbe(ItemId item, const std::string& name) {
  return {[output = std::make_shared<NamedOutput>(item, name)](
              Instant& instant, std::vector<double>& numbers) { output->read(instant, numbers); }};
}

Probe outputProbeAt(ItemId body, const Vec3& p_BP, const std::string& name) {
  return {[output = std::make_shared<NamedOutput>(body, name, p_BP)](
              Instant& instant, std::vector<double>& numbers) { output->read(instant, numbers); }};
}

Probe loadProbe(ItemId load, bool isBodyFixed, int size) {
  return {[=](Instant& instant, std::vector<double>& numbers) {
    const System& system = instant.system();
    const int index = loadIndexOf(system, load);
    Vec3 value = instant.readoutFor(load).loads[index].unscaled_W;
    if (isBodyFixed) {
      const Attachment marker = system.attach(system.appearance.loads[index].tail.value());
      value = instant.kinematics().frame(marker).R_WM.transpose() * value;
    }
    numbers.insert(numbers.end(), value.data(), value.data() + size);
  }};
}

Probe sensorProbe(ItemId sensor) {
  return {[=](Instant& instant, std::vector<double>& numbers) {
    const System& system = instant.system();
    const auto found = std::ranges::find(system.sensors, system.model.at(sensor).id, &Sensor::item);
    const Vec3 value = found->output.read(instant.wholeReadout()).value;
    numbers.insert(numbers.end(), value.data(), value.data() + found->output.size);
  }};
}

Probe couplerMultiplierProbe(ItemId coupler) {
  return {[=](Instant& instant, std::vector<double>& numbers) {
    const System& system = instant.system();
    const Site& site = siteOf(system, coupler);
    const Vec3 efforts = instant.readoutFor(coupler).efforts[site.effort].drive;
    if (efforts.isZero(0)) {
      numbers.push_back(0);
      return;
    }
    const Coupler& tie = system.couplers[site.coupler];
    // The second joint's share of v2 - ratio v1 is 1.
    const Vec3 gradient =
        tie.law ? tie.law->slopeAt(CouplerReading(system, tie, instant.kinematics()).point).gradient
                : Vec3::UnitY();
    numbers.push_back(-efforts.dot(gradient) / gradient.squaredNorm());
  }};
}

Probe kineticEnergyProbe(ItemId body) {
  return {[=](Instant& instant, std::vector<double>& numbers) {
    double energy = 0;
    for (const MassShare& share : siteOf(instant.system(), body).masses) {
      const MassProperties& mass_N = instant.system().nodes[share.place.node].mass_N;
      const NodeMotion& motion = instant.kinematics().nodes[share.place.node];
      const Vec3 w_N = motion.R_WN.transpose() * motion.w_WN;
      energy += (mass_N.mass * motion.v_WC.squaredNorm() + w_N.dot(mass_N.inertia * w_N)) / 2;
    }
    numbers.push_back(energy);
  }};
}

Probe mappedProbe(Probe inner, std::vector<double> matrix, std::vector<double> shift) {
  return {[inner = std::move(inner), matrix = std::move(matrix), shift = std::move(shift)](
              Instant& instant, std::vector<double>& numbers) {
    const auto first = std::ssize(numbers);
    inner.read(instant, numbers);
    const auto width = std::ssize(numbers) - first;
    for (std::ptrdiff_t row = 0; row < std::ssize(shift); ++row) {
      double sum = shift[row];
      for (std::ptrdiff_t column = 0; column < width; ++column) {
        sum += matrix.at(row * width + column) * numbers[first + column];
      }
      numbers.push_back(sum);
    }
    numbers.erase(numbers.begin() + first, numbers.begin() + first + width);
  }};
}

Probe productProbe(Probe matrix, Probe vector) {
  return {[matrix = std::move(matrix), vector = std::move(vector)](Instant& instant,
                                                                   std::vector<double>& numbers) {
    const std::size_t first = numbers.size();
    vector.read(instant, numbers);
    const Vec3 x(&numbers.at(first));
    numbers.resize(first);
    matrix.read(instant, numbers);
    const std::size_t width = (numbers.size() - first) / 3;
    for (std::size_t top = first; top < first + width; ++top) {
      numbers[top] = x.dot(Vec3(numbers[top], numbers[top + width], numbers[top + 2 * width]));
    }
    numbers.resize(first + width);
  }};
}

Probe joinedProbe(std::vector<Probe> parts) {
  return {[parts = std::move(parts)](Instant& instant, std::vector<double>& numbers) {
    for (const Probe& part : parts) {
      part.read(instant, numbers);
    }
  }};
}

// Loads are compiled in the order of their ids.
int loadIndexOf(const System& system, ItemId load) {
  const std::vector<LoadLook>& loads = system.appearance.loads;
  const auto found = std::ranges::lower_bound(loads, system.model.at(load).id.index, {},
                                              [](const LoadLook& look) { return look.item.index; });
  return static_cast<int>(found - loads.begin());
}

}  // namespace pivotry::python
