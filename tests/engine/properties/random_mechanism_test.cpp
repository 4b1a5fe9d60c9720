#include "engine/properties/random_mechanism.h"

#include <fmt/core.h>

#include "engine/io/model_file.h"
#include "support/joints.h"

namespace pivotry::test {
namespace {

constexpr double observedSeconds = 0.5;
constexpr int observedPanels = 400;
constexpr double widestGap = 1e-7;

// Of the energy that changes hands. A fixed step promises no accuracy, and is only second order.
constexpr double shareUnderErrorControl = 1e-5;
constexpr double shareWithFixedSteps = 1e-3;

// Follows a run, and keeps the books.
class Auditor {
 public:
  explicit Auditor(RandomMechanism mechanism)
      : mechanism_(std::move(mechanism)), simulation_(compile(mechanism_.model)) {}

  // Says where the energy is first out of balance. Throws if a joint opens or the solver fails.
  std::optional<std::string> findImbalance(double share, int panels) {
    const double h = observedSeconds / (2 * panels);
    const Account start = accountAt(0);
    Account before = start;
    double work = 0;
    double doubt = 0;
    for (int panel = 0; panel < panels; ++panel) {
      const Account middle = accountAt((2 * panel + 1) * h);
      const Account after = accountAt((2 * panel + 2) * h);
      // Simpson's rule. Where the power has a kink or a jump, its bend estimates the error.
      work += h / 3 * (before.power + 4 * middle.power + after.power);
      doubt += 2 * h / 3 * std::abs(before.power - 2 * middle.power + after.power);
      const double error = after.energy - start.energy - work;
      if (!(std::abs(error) <= share * (turnover_ + 1) + doubt)) {
        return fmt::format("at t = {:g} s, the energy is off by {:g} J of {:g} J",
                           simulation_.time(), error, turnover_);
      }
      before = after;
    }
    return std::nullopt;
  }

 private:
  struct Account {
    double energy = 0;
    double power = 0;
  };

  Observation observeAt(double time) {
    advanceTo(simulation_, time);
    const Readout& readout = simulation_.readout();
    const auto read = [this, &readout](ItemId item, std::string_view name) {
      const auto [known, isNew] = outputs_.try_emplace(item.index);
      if (isNew) {
        known->second = outputsOf(simulation_.system(), item);
      }
      return std::ranges::find(known->second, name, &Output::name)->read(readout).value;
    };
    Observation now{
        time, {MovingFrame()}, [=](ItemId item) { return read(item, "JointEffort").x(); }};
    for (const ItemId body : std::span(mechanism_.bodies).subspan(1)) {
      now.bodies.push_back({{read(body, "Position"), rotationFromAngles(read(body, "Rotation"))},
                            read(body, "Velocity"),
                            read(body, "AngularVelocity")});
    }
    return now;
  }

  Account accountAt(double time) {
    const Observation now = observeAt(time);
    for (const MechanismLaw& law : mechanism_.gaps) {
      if (const double gap = law.at(now); !(std::abs(gap) <= widestGap)) {
        throw std::runtime_error(
            fmt::format("at t = {:g} s, '{}' is open by {:g}", time, law.name, gap));
      }
    }
    Account account;
    double moved = 0;
    for (std::size_t index = 0; index < mechanism_.energies.size(); ++index) {
      const double energy = mechanism_.energies[index].at(now);
      if (index == firstEnergies_.size()) {
        firstEnergies_.push_back(energy);
      }
      account.energy += energy;
      moved += std::abs(energy - firstEnergies_[index]);
    }
    turnover_ = std::max(turnover_, moved);
    for (const MechanismLaw& law : mechanism_.powers) {
      account.power += law.at(now);
    }
    return account;
  }

  RandomMechanism mechanism_;
  Simulation simulation_;
  std::map<std::uint32_t, std::vector<Output>> outputs_;
  std::vector<double> firstEnergies_;
  double turnover_ = 0;
};

RandomMechanism solvedBy(RandomMechanism mechanism, const Integrator& integrator, int fineness) {
  ModelEdit edit(mechanism.model);
  edit.setSetting("timeIntegration.endTime", observedSeconds);
  edit.setSetting("timeIntegration.method", integrator.method);
  edit.setSetting("timeIntegration.stepSize",
                  integrator.stepSize == automatic ? automatic : integrator.stepSize / fineness);
  edit.setSetting("timeIntegration.relativeTolerance", 1e-8 / (fineness * fineness));
  mechanism.model = edit.result();
  return mechanism;
}

// A few mechanisms in a thousand are too quick for the steps or for the observations. Such an error
// goes away when both are finer, and a wrong force does not.
TEST(RandomMechanisms, KeepTheirJointsClosedAndTheirEnergyBalanced) {
  forEachSeed(60, [](Dice& dice) {
    const RandomMechanism drawn = randomMechanism(dice);
    const Integrator integrator = dice.oneIn(2) ? integrators().front() : dice.oneOf(integrators());
    const auto imbalanceAt = [&](int fineness) {
      return Auditor(solvedBy(drawn, integrator, fineness))
          .findImbalance(
              integrator.stepSize == automatic ? shareUnderErrorControl : shareWithFixedSteps,
              fineness * observedPanels);
    };
    std::optional<std::string> fault;
    try {
      fault = imbalanceAt(1) ? imbalanceAt(10) : std::nullopt;
    } catch (const std::runtime_error& error) {
      fault = error.what();
    }
    if (fault) {
      ADD_FAILURE() << *fault << "\n" << writeModel(solvedBy(drawn, integrator, 1).model);
    }
  });
}

}  // namespace
}  // namespace pivotry::test
