#include <map>

#include <pybind11/stl.h>

#include "engine/solve/state_transfer.h"
#include "engine/system/compile.h"
#include "engine/system/strand.h"
#include "python/bindings/module.h"
#include "python/bindings/python_function.h"
#include "python/bindings/run.h"
#include "python/bindings/values.h"
#include "python/boundary/cable_probe.h"
#include "python/boundary/linearized.h"

namespace py = pybind11;

namespace pivotry::python {
namespace {

using Id = std::uint32_t;
using Numbers = std::vector<double>;

struct Compiled {
  SystemPointer system;
};

Vec3 toVec3(const py::object& given) {
  Numbers numbers = toNumbers(given);
  numbers.resize(3);
  return Vec3(numbers.data());
}

py::list toMessages(const std::vector<Diagnostic>& diagnostics) {
  py::list messages;
  for (const Diagnostic& diagnostic : diagnostics) {
    messages.append(py::make_tuple(nameOf(diagnostic.severity), describe(diagnostic)));
  }
  return messages;
}

CoordinateLayout toLayout(const py::list& nodes) {
  std::vector<LaidOutNode> laidOut;
  for (const py::handle each : nodes) {
    const auto node = each.cast<py::tuple>();
    LaidOutNode& added = laidOut.emplace_back(
        LaidOutNode{{node[0].cast<Id>()}, static_cast<NodeForm>(node[1].cast<int>())});
    const Numbers reference = toNumbers(node[2]);
    const Numbers start = toNumbers(node[3]);
    for (int i = 0; i < added.size(); ++i) {
      added.reference.at(i) = reference.at(i);
      added.last.at(i) = start.at(i);
    }
    if (node.size() > 4) {
      added.place = node[4].cast<int>();
      if (!node[5].is_none()) {
        const Numbers rates = toNumbers(node[5]);
        std::copy_n(rates.begin(), std::min<std::size_t>(rates.size(), added.size()),
                    added.startRates.emplace().begin());
      }
    }
  }
  return CoordinateLayout(std::move(laidOut));
}

// For each node that a strand has made, by its place: the strand, the last node item before it, and
// its position, its rotation vector and their rates at the start.
py::list innerNodesOf(const Compiled& compiled) {
  const System& system = *compiled.system;
  py::list all;
  for (const auto& strand : system.strands) {
    std::map<int, py::tuple> byPlace;
    ItemId leader;
    for (const Strand::Knot& knot : strand->knots) {
      const Node& node = system.nodes[knot.section.node];
      if (!node.isInner()) {
        leader = node.item;
        continue;
      }
      const NodeState start = recentred(system.start.nodes[knot.section.node], -node.mass_N.centre);
      Eigen::Matrix<double, 12, 1> numbers;
      numbers << start.p_WC, vectorFromRotation(start.q_WN), start.velocity;
      byPlace[node.place] =
          py::make_tuple(strand->item.index, leader.index, toList({numbers.data(), 12}));
    }
    for (const auto& [place, told] : byPlace) {
      all.append(told);
    }
  }
  return all;
}

// The function is reached through a weak reference, as a PythonFunction's is.
Probe functionProbe(const py::object& target) {
  return {[held = share(target)](Instant& /*instant*/, Numbers& numbers) {
    const Gil gil;
    appendNumbers((*held)()(), numbers);
  }};
}

py::object read(Run& run, const Probe& probe, bool isScalarIfSingle) {
  Numbers numbers;
  numbers.reserve(16);
  probe.read(run.instant(), numbers);
  return isScalarIfSingle && numbers.size() == 1 ? py::float_(numbers[0]) : toArray(numbers);
}

py::object readAtStepStart(Run& run, const Probe& probe, bool isScalarIfSingle) {
  Instant& instant = run.instant();
  instant.ignoreTrial(true);
  const std::shared_ptr<void> restore(nullptr, [&](void*) { instant.ignoreTrial(false); });
  return read(run, probe, isScalarIfSingle);
}

py::tuple linearizeAt(Run& run, const py::object& coordinates, const py::object& rates) {
  Instant& instant = run.instant();
  const Linearized matrices = linearize(instant.system(), instant.layout(), run.simulation().time(),
                                        toNumbers(coordinates), toNumbers(rates), [] {
                                          if (PyErr_CheckSignals() != 0) {
                                            throw py::error_already_set();
                                          }
                                        });
  return py::make_tuple(toArray(matrices.mass), toArray(matrices.stiffness),
                        toArray(matrices.damping), toArray(matrices.constraints));
}

void bindSystem(py::module_& module) {
  py::class_<Compiled>(module, "System")
      .def(py::init([](const Model& model, const Compiled* previous) {
        return Compiled{compile(model, previous != nullptr ? previous->system.get() : nullptr)};
      }))
      .def("inner_nodes", innerNodesOf)
      .def_property_readonly("moves_joints", [](const Compiled& each) {
        return !each.system->drives.empty() || !each.system->couplers.empty();
      });

  py::class_<Snapshot, std::shared_ptr<Snapshot>>(module, "Snapshot")
      .def_readonly("time", &Snapshot::time);

  module.def("angles_of", [](const py::object& rowByRow) {
    Numbers entries = toNumbers(rowByRow);
    entries.resize(9);
    const Vec3 angles = anglesFromRotation(Mat3(entries.data()).transpose());
    return toList({angles.data(), 3});
  });
  module.def("quaternion_of", [](const py::object& angles) {
    const Quat q = Quat(rotationFromAngles(toVec3(angles))).normalized();
    return py::make_tuple(q.w(), q.x(), q.y(), q.z());
  });
}

void bindProbes(py::module_& module) {
  py::class_<Probe>(module, "Probe")
      .def_static("frame",
                  [](Id item, const py::object& place, const std::string& variable) {
                    return frameProbe({item}, toVec3(place), variable);
                  })
      .def_static("coordinates", coordinatesProbe)
      .def_static("output",
                  [](Id item, const std::string& name) { return outputProbe({item}, name); })
      .def_static("output_at",
                  [](Id body, const py::object& place, const std::string& name) {
                    return outputProbeAt({body}, toVec3(place), name);
                  })
      .def_static("cable",
                  [](Id cable, const py::object& place, const std::string& variable) {
                    return cableProbe({cable}, toVec3(place), variable);
                  })
      .def_static("load", [](Id load, bool isBodyFixed,
                             int size) { return loadProbe({load}, isBodyFixed, size); })
      .def_static("sensor", [](Id sensor) { return sensorProbe({sensor}); })
      .def_static("coupler_multiplier",
                  [](Id coupler) { return couplerMultiplierProbe({coupler}); })
      .def_static("kinetic_energy", [](Id body) { return kineticEnergyProbe({body}); })
      .def_static("function", functionProbe)
      .def_static("product", productProbe)
      .def_static("joined", joinedProbe)
      .def("mapped", [](const Probe& probe, const py::object& matrix, const py::object& shift) {
        return mappedProbe(probe, toNumbers(matrix), toNumbers(shift));
      });

  py::class_<Track>(module, "Track")
      .def(py::init([](const Probe& probe, double period) {
        return Track{probe, period};
      }))
      .def_readonly("row_length", &Track::rowLength)
      .def("take", [](Track& track) { return toArray(std::exchange(track.rows, {})); });
}

void bindRunQueries(py::class_<Run>& type) {
  type.def("read", read)
      .def("read_at_step_start", readAtStepStart)
      .def("turns", &Run::turns)
      .def("linearize", linearizeAt)
      .def("is_guest", &Run::isGuest)
      .def("is_busy", [](Run& run) { return run.simulation().busySolver() != nullptr; })
      .def("number", [](Run& run) { return run.simulation().runNumber(); })
      .def("time", [](Run& run) { return run.instant().kinematics().time; })
      .def("model", [](Run& run) { return run.simulation().unpulledSystem()->model; })
      .def("was_stopped", [](Run& run) { return run.simulation().isStopped(); })
      .def("take_messages", [](Run& run) { return toMessages(run.simulation().takeMessages()); })
      .def("failure",
           [](Run& run) {
             const std::optional<Diagnostic>& failure = run.simulation().failure();
             return failure ? describe(*failure) : "";
           })
      .def("statistics",
           [](Run& run) {
             const RunStatistics& counts = run.simulation().statistics();
             return py::make_tuple(counts.steps, counts.iterations, counts.repeatedSteps);
           })
      .def("snapshot",
           [](Run& run) { return std::make_shared<Snapshot>(run.simulation().snapshot()); });
}

}  // namespace

void bindRun(py::module_& module) {
  bindSystem(module);
  bindProbes(module);
  module.def("calling_owner", callingOwner);

  py::class_<Run> type(module, "Run");
  type.def(py::init([](const Compiled& compiled, const py::list& nodes, std::uint64_t owner) {
        return std::make_unique<Run>(compiled.system, toLayout(nodes), owner);
      }))
      .def("rewind",
           [](Run& run, double time, bool isStatic, const Turns& turns) {
             run.rewind(time, isStatic ? Analysis::Statics : Analysis::Dynamics, turns);
           })
      .def("pose",
           [](Run& run, double time, const py::tuple& orders, const Turns& turns) {
             run.pose(time, {toNumbers(orders[0]), toNumbers(orders[1]), toNumbers(orders[2])},
                      turns);
           })
      .def("move",
           [](Run& run, const py::tuple& orders) {
             run.move({toNumbers(orders[0]), toNumbers(orders[1]), toNumbers(orders[2])});
           })
      .def("show", &Run::show)
      .def("assemble", &Run::assemble)
      .def("solve", &Run::solve)
      .def("request_tick", &Run::requestTick)
      .def("retune", &Run::retune)
      .def("set_load", [](Run& run, Id load, const py::object& value) {
        Simulation& simulation = run.simulation();
        simulation.setLoadValue(loadIndexOf(simulation.system(), {load}), toVec3(value));
      });
  bindRunQueries(type);
}

}  // namespace pivotry::python
