#include <array>

#include <fmt/core.h>

#include "engine/expr/user_function.h"
#include "engine/items/connectors/frame_spring.h"
#include "engine/items/connectors/spring.h"

namespace pivotry::items {
namespace {

constexpr std::array rowNames = {"X", "Y", "Z", "Rx", "Ry", "Rz"};
constexpr const char* functionName = "springForceTorqueUserFunction";

Mat6 readMatrix(const ResolvedItem& item, SystemBuilder& builder, const std::string& name) {
  Mat6 matrix;
  for (int row = 0; row < matrix.rows(); ++row) {
    matrix.row(row) = Vec6(item.numbers(name + rowNames.at(row)).data());
  }
  warnIfNegative(item, builder, name, matrix.diagonal().minCoeff());
  return matrix;
}

// force = K (x - offset) + D rate. Only the symmetric part of K has a potential.
class MatrixLaw final : public FrameLaw {
 public:
  MatrixLaw(const ResolvedItem& item, SystemBuilder& builder)
      : matrices_{readMatrix(item, builder, "stiffness"), readMatrix(item, builder, "damping")},
        offset_(item.numbers("offset").data()) {}

  Response respond(double /*time*/, const Vec6& x, const Vec6& rate) const override {
    const Vec6 elastic = matrices_.stiffness * (x - offset_);
    const Vec6 viscous = matrices_.damping * rate;
    return {elastic + viscous, (elastic + matrices_.stiffness.transpose() * (x - offset_)) / 2,
            viscous.dot(rate)};
  }

  Slopes slopes(double /*time*/, const Vec6& /*x*/, const Vec6& /*rate*/) const override {
    return matrices_;
  }

  double potential(const Vec6& x) const override {
    return (x - offset_).dot(matrices_.stiffness * (x - offset_)) / 2;
  }

 private:
  Slopes matrices_;
  Vec6 offset_;
};

class FunctionLaw final : public FrameLaw {
 public:
  explicit FunctionLaw(const ResolvedItem& item)
      : item_(item.name()), function_(item.function(functionName)) {
    for (int argument = 1; argument < argumentCount; ++argument) {
      derivatives_.push_back(derivativeOf(function_, argument));
    }
  }

  Response respond(double time, const Vec6& x, const Vec6& rate) const override {
    const Vec6 force = call(*function_, time, x, rate);
    if (!force.allFinite()) {
      throw SolverError(item_,
                        fmt::format("its user function gives no finite number at t = {:g} s. Look "
                                    "for a division by zero, or a root of a negative number.",
                                    time));
    }
    return {.force = force};
  }

  // A law such as a root has no slope at a point where it still has a value.
  Slopes slopes(double time, const Vec6& x, const Vec6& rate) const override {
    const auto slopeBy = [&](int argument) -> Vec6 {
      const Vec6 slope = call(*derivatives_[argument], time, x, rate);
      return slope.array().isFinite().select(slope, 0);
    };
    Slopes slopes;
    for (int axis = 0; axis < 6; ++axis) {
      slopes.stiffness.col(axis) = slopeBy(axis);
      slopes.damping.col(axis) = slopeBy(6 + axis);
    }
    return slopes;
  }

  double potential(const Vec6& /*x*/) const override { return 0; }

 private:
  static constexpr int argumentCount = 13;

  static Vec6 call(const UserFunction& function, double time, const Vec6& x, const Vec6& rate) {
    Eigen::Matrix<double, argumentCount, 1> arguments;
    arguments << time, x, rate;
    Vec6 result = Vec6::Zero();
    function.evaluate({arguments.data(), argumentCount}, {result.data(), 6});
    return result;
  }

  std::string item_;
  FunctionPointer function_;
  std::vector<FunctionPointer> derivatives_;  // By each deflection, and then by each rate.
};

std::shared_ptr<const FrameLaw> readLaw(const ResolvedItem& item, SystemBuilder& builder) {
  if (item.function(functionName)) {
    return std::make_shared<FunctionLaw>(item);
  }
  return std::make_shared<MatrixLaw>(item, builder);
}

void compileMatrix(const ResolvedItem& item, SystemBuilder& builder) {
  const MarkerPair markers(item, builder);
  addFrameSpring(item, builder, markers, {.isIntrinsic = item.flag("intrinsic")},
                 readLaw(item, builder));

  const Glyph glyph(item, builder);
  glyph.addSolid(Solid::Kind::Box, markers.first, {1.2, 1.2, 0.9}, -0.4F);
  glyph.addSolid(Solid::Kind::Box, markers.second, {0.55, 0.55, 1.5}, 0.5F);
  glyph.addSpan(Span::Kind::Rod, markers, 0.1);
}

Parameter sixNumbers(std::string name, std::string help) {
  return Parameter::vector(std::move(name), "", Scalars(6, 0), std::move(help), sixAxisNames());
}

ParameterTable matrixRows(const std::string& name, const std::string& cause) {
  ParameterTable rows;
  for (std::size_t row = 0; row < rowNames.size(); ++row) {
    rows.push_back(
        sixNumbers(name + rowNames.at(row),
                   fmt::format("The {} {} that resists each unit of each {}.",
                               row < 3 ? "force along" : "torque about", "xyz"[row % 3], cause)));
  }
  return rows;
}

}  // namespace

ItemType matrixSpringDamper() {
  const ParameterTable rest = {
      sixNumbers("offset", "The three travels and the three turns at which it is not deflected."),
      Parameter::flag("intrinsic", false,
                      "It measures the screw from one frame to the other, and acts halfway along "
                      "that. The order of the markers then does not matter."),
      Parameter::function(
          functionName, "",
          {"t", "x", "y", "z", "rx", "ry", "rz", "vx", "vy", "vz", "wx", "wy", "wz"},
          sixAxisNames(),
          "Replaces the matrices and the offset. It may use the time t, the travels x, y and z, "
          "the turns rx, ry and rz, the velocities vx, vy and vz, and the angular ones wx, wy and "
          "wz.")
          .labelled("Function")};
  return springType(
      "MatrixSpringDamper", "Matrix spring-damper",
      "A 6 by 6 stiffness and damping between two frames. Its force and its torque "
      "act along the first frame's axes, and its turns are the angles of R = Rx Ry Rz.",
      Feature::Orientation, compileMatrix,
      matrixRows("stiffness", "deflection") + matrixRows("damping", "velocity") + rest);
}

}  // namespace pivotry::items
