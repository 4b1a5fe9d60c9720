#include <pybind11/stl.h>

#include "engine/system/compile.h"
#include "engine/system/strand.h"
#include "python/bindings/module.h"

namespace py = pybind11;

namespace pivotry::python {
namespace {

// The position, and then the rotation row by row.
using PoseNumbers = std::array<double, 12>;

PoseNumbers numbersOf(const Pose& pose) {
  PoseNumbers numbers{};
  Vec3::Map(numbers.data()) = pose.position;
  Mat3::Map(&numbers[3]) = pose.rotation.transpose();
  return numbers;
}

// Of the one flexible body of a model, as it starts.
class StartShape {
 public:
  explicit StartShape(const Model& model) {
    const SystemPointer system = compile(model);
    strand_ = system->strands.at(0);
    X_WN_ = system->posesIn(system->start);
  }

  std::vector<PoseNumbers> sections() const {
    std::vector<PoseNumbers> all;
    all.reserve(strand_->knots.size());
    for (const Strand::Knot& knot : strand_->knots) {
      all.push_back(numbersOf(X_WN_[knot.section.node] * knot.section.X_NA));
    }
    return all;
  }

  PoseNumbers frameAt(double station) const { return numbersOf(strand_->frameAt(station, X_WN_)); }

  double stationNear(const std::array<double, 3>& p_W) const {
    return strand_->stationNear(Vec3(p_W.data()), X_WN_);
  }

 private:
  std::shared_ptr<const Strand> strand_;
  std::vector<Pose> X_WN_;
};

}  // namespace

void bindStrands(py::module_& module) {
  py::class_<StartShape>(module, "StartShape")
      .def(py::init<Model>())
      .def("sections", &StartShape::sections)
      .def("frame_at", &StartShape::frameAt)
      .def("station_near", &StartShape::stationNear);
}

}  // namespace pivotry::python
