#include <utility>

#include "engine/core/diagnostic.h"
#include "engine/core/printable.h"
#include "engine/core/version.h"
#include "engine/model/code.h"
#include "python/bindings/module.h"

namespace py = pybind11;

namespace {

void raise(const char* type, const std::string& message) {
  const py::object exception = py::module_::import("pivotry.errors").attr(type);
  PyErr_SetString(exception.ptr(), pivotry::printable(message).c_str());
}

void translate(std::exception_ptr thrown) {
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const pivotry::InputError& error) {
    raise("ModelError", error.what());
  } catch (const pivotry::SolverError& error) {
    raise("SolverError", describe(error.diagnostic()));
  } catch (const pivotry::CodeError& error) {
    raise("UserFunctionError", describe(error.diagnostic()));
  }
}

}  // namespace

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
PYBIND11_MODULE(_pivotry, module) {
  module.doc() = "Pivotry's engine. Scripts use the package pivotry, and not this module.";
  module.attr("version") = pivotry::version();
  py::register_local_exception_translator(translate);
  pivotry::python::bindModel(module);
  pivotry::python::bindRun(module);
  pivotry::python::bindStrands(module);
  pivotry::python::bindStudy(module);
  pivotry::python::bindSubroutines(module);
  pivotry::python::bindTableFiles(module);
}
