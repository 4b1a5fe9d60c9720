#include "support/problems.h"

#include <algorithm>
#include <map>
#include <numbers>

#include <fmt/core.h>

#include "engine/io/model_file.h"
#include "support/checks.h"
#include "support/models.h"

namespace pivotry::test {
namespace {

using Row = std::vector<double>;

// Follows one run along its reference curve, and keeps the largest errors.
class Comparison {
 public:
  explicit Comparison(SystemPointer system) : simulation(std::move(system)) {}

  Vec3 sensor(std::string_view name) { return sense(simulation, name); }
  const Totals& totals() { return simulation.readout().totals; }
  double energy() { return totals().kinetic + totals().potential; }

  // Rows are close enough together that an angle can be followed through its turns.
  double continuousAngle(const std::string& name, int axis) {
    double& angle = angles_[name];
    return angle += std::remainder(sensor(name)[axis] - angle, 2 * std::numbers::pi);
  }

  void note(const std::string& quantity, const std::string& unit, double tolerance, double error) {
    auto known = std::find_if(deviations.begin(), deviations.end(),
                              [&](const Deviation& each) { return each.quantity == quantity; });
    Deviation& deviation = known != deviations.end()
                               ? *known
                               : deviations.emplace_back(Deviation{quantity, unit, tolerance});
    if (!(std::abs(error) <= deviation.largest)) {
      deviation.largest = std::abs(error);
    }
  }

  Simulation simulation;
  std::vector<Deviation> deviations;

 private:
  std::map<std::string, double> angles_;
};

void pendulum(Comparison& run, const Row& row) {
  run.note("position", "m", 1e-4, (run.sensor("bob position") - Vec3(row[1], row[2], 0)).norm());
  run.note("tension", "N", 1e-2, run.sensor("rod force").norm() - row[5]);
  run.note("energy", "J", 5e-5, run.energy());
}

void doubleFourBar(Comparison& run, const Row& row) {
  run.note("position of B0", "m", 1e-3, (run.sensor("B0") - Vec3(row[1], row[2], 0)).norm());
  run.note("energy", "J", 1e-2, run.energy() - 35.835);
}

void squeezer(Comparison& run, const Row& row) {
  for (int body = 1; body <= 7; ++body) {
    const double error = run.continuousAngle(fmt::format("a{}", body), 2) - row[body];
    if (row[0] <= 0.03) {
      run.note("angles to 0.03 s", "rad", 1e-4, error);
    }
    run.note("angles to 0.05 s", "rad", 1e-3, error);
  }
}

void bricard(Comparison& run, const Row& row) {
  run.note("position of P2", "m", 1e-3, (run.sensor("P2") - Vec3(&row[1])).norm());
  run.note("energy", "J", 1e-3, run.energy() + 29.43);
}

void governor(Comparison& run, const Row& row) {
  run.note("slider", "m", 1e-4, run.sensor("slider position").z() - row[1]);
}

void sliderCrank(Comparison& run, const Row& row) {
  run.note("slider", "m", 1e-4, run.sensor("slider position").x() - row[1]);
  run.note("crank angle", "rad", 5e-3, run.continuousAngle("crank angle", 0) - row[3]);
}

void heavyTop(Comparison& run, const Row& row) {
  run.note("centre of mass", "m", 1e-3, (run.sensor("centre") - Vec3(&row[1])).norm());
}

void intermediateAxis(Comparison& run, const Row& row) {
  run.note("angular velocity", "rad/s", 1e-2, (run.sensor("spin") - Vec3(&row[1])).norm());
  run.note("energy", "relative", 1e-6, run.energy() / 5.00025 - 1);
  run.note("angular momentum", "relative", 1e-6,
           (run.totals().angularMomentum_W - Vec3(0.005, 1, 0)).norm());

  // At each exact time of a flip that lies before the next row, one Newton step finds ours.
  for (const double flip : {1.217246269, 3.651738808, 6.086231347, 8.520723885}) {
    if (row[0] < flip && flip < row[0] + 0.05) {
      advanceTo(run.simulation, flip);
      const Vec3 w = run.sensor("spin");
      run.note("times of the flips", "s", 1e-3, w.y() / ((0.13 - 0.05) / 0.10 * w.z() * w.x()));
    }
  }
}

struct Problem {
  std::string example;
  std::string curve;
  void (*compare)(Comparison&, const Row&);
};

const std::vector<Problem>& problems() {
  static const std::vector<Problem> all = {
      {"simple-pendulum", "pendulum", pendulum},
      {"double-four-bar", "double_fourbar", doubleFourBar},
      {"andrews-squeezer", "andrews", squeezer},
      {"bricard-mechanism", "bricard", bricard},
      {"flyball-governor", "flyball", governor},
      {"spatial-slider-crank", "spatial_slider_crank", sliderCrank},
      {"heavy-top", "heavy_top", heavyTop},
      {"intermediate-axis", "intermediate_axis", intermediateAxis}};
  return all;
}

}  // namespace

const std::vector<std::string>& problemNames() {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> examples;
    for (const Problem& problem : problems()) {
      examples.push_back(problem.example);
    }
    return examples;
  }();
  return names;
}

SystemPointer loadProblem(const std::string& name, const std::vector<std::string>& assignments) {
  ModelEdit edit(loadModel(sourcePath("assets/examples/" + name + ".pivotry")));
  for (const std::string& assignment : assignments) {
    edit.assign(assignment);
  }
  return compile(edit.result());
}

ProblemResult solveProblem(const std::string& name, const std::vector<std::string>& assignments) {
  const Problem& problem = *std::find_if(problems().begin(), problems().end(),
                                         [&](const Problem& each) { return each.example == name; });
  Comparison run(loadProblem(name, assignments));
  for (const Row& row : readCsv(sourcePath("tests/data/" + problem.curve + ".csv"))) {
    advanceTo(run.simulation, row[0]);
    problem.compare(run, row);
  }
  if (!run.simulation.hasReachedEnd()) {
    throw std::runtime_error("the curve of " + name + " ends before the run does");
  }
  return {run.deviations, run.simulation.statistics(), run.simulation.takeMessages()};
}

double errorOfHeavyTop(const std::string& method, int stepCount) {
  Simulation simulation(
      loadProblem("heavy-top", {"timeIntegration.method=" + method,
                                fmt::format("timeIntegration.stepSize=0.2/{}", stepCount)}));
  advanceTo(simulation, 0.2);
  const Row reference = readCsv(sourcePath("tests/data/heavy_top.csv")).at(20);
  return (sense(simulation, "centre") - Vec3(&reference[1])).norm();
}

}  // namespace pivotry::test
