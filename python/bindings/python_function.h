#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include <pybind11/pybind11.h>

#include "engine/model/code.h"

namespace pivotry::python {

/// A Python object that any thread may copy and drop. Only a holder of the GIL may look at it.
using SharedObject = std::shared_ptr<const pybind11::object>;

SharedObject share(pybind11::object object);

/// Holds the GIL. A thread that Python does not know keeps the state that it gets here, since
/// making one for each call would cost twenty times the call.
class Gil {
 public:
  Gil();
  ~Gil() { PyGILState_Release(state_); }

  Gil(const Gil&) = delete;
  Gil& operator=(const Gil&) = delete;

 private:
  PyGILState_STATE state_;
};

/// A Python function in a model.
///
/// `target()` gives the callable, so it can be a weak reference: the collector cannot see a cycle
/// that runs through a model. `convention(values)`, for the numbers of the function's item, gives
/// its arguments and what to subtract from its results (pivotry/_system/functions.py).
class PythonFunction final : public CodeFunction {
 public:
  PythonFunction(pybind11::object target, pybind11::object convention, std::uint64_t owner,
                 std::string name, std::string whyNameless);

  /// It is only ever called through boundTo().
  void evaluate(std::span<const double> arguments, std::span<double> results) const override;

  FunctionPointer boundTo(const FunctionSite& site) const override;

  pybind11::object callable() const { return (*target_)(); }

 private:
  SharedObject target_;
  SharedObject convention_;
  std::uint64_t owner_;
};

/// The owner of the function that this thread is in. 0 if it is in none.
std::uint64_t callingOwner();

/// The first exception that a function has raised on this thread since the last call, or None.
pybind11::object takeFunctionError();

}  // namespace pivotry::python
