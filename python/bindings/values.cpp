#include "python/bindings/values.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/model/code.h"

namespace py = pybind11;

namespace pivotry::python {
namespace {

using Kind = Parameter::Kind;

bool isText(py::handle given) {
  return PyUnicode_Check(given.ptr());
}

// An array without dimensions has no length, and counts as a number.
bool isList(py::handle given) {
  if (PyFloat_Check(given.ptr()) || isText(given) || PySequence_Check(given.ptr()) == 0) {
    return false;
  }
  const bool hasLength = PySequence_Size(given.ptr()) >= 0;
  PyErr_Clear();
  return hasLength;
}

double toNumber(py::handle given) {
  const double number = PyFloat_AsDouble(given.ptr());
  if (number == -1 && PyErr_Occurred() != nullptr) {
    throw py::error_already_set();
  }
  return number;
}

[[noreturn]] void refuse(const Parameter& parameter, py::handle given, std::string_view rule) {
  throw InputError(fmt::format("{} is {}, but must be {}.", parameter.name,
                               quote(py::repr(given).cast<std::string>()), rule));
}

Scalar toScalar(const Parameter& parameter, py::handle given) {
  if (isText(given)) {
    return given.cast<std::string>();
  }
  try {
    return toNumber(given);
  } catch (const py::error_already_set&) {
    refuse(parameter, given, "a number, or an expression in quotes");
  }
}

bool hasRows(const Parameter& parameter) {
  return parameter.kind == Kind::Table || parameter.kind == Kind::List;
}

Scalars toScalars(const Parameter& parameter, py::handle given) {
  if (!isList(given)) {
    return {toScalar(parameter, given)};
  }
  Scalars scalars;
  for (const py::handle element : given) {
    if (!hasRows(parameter) || !isList(element)) {
      scalars.push_back(toScalar(parameter, element));
      continue;
    }
    if (py::len(element) != parameter.components.size()) {
      refuse(parameter, given, "rows of " + listNames(parameter.components, "and"));
    }
    for (const py::handle cell : element) {
      scalars.push_back(toScalar(parameter, cell));
    }
  }
  return scalars;
}

py::list fromScalars(std::span<const Scalar> scalars) {
  py::list list;
  for (const Scalar& scalar : scalars) {
    list.append(fromScalar(scalar));
  }
  return list;
}

}  // namespace

Value toValue(const Parameter& parameter, py::handle given) {
  if (parameter.kind == Kind::Reference) {
    return ItemId{given.cast<std::uint32_t>()};
  }
  if (parameter.kind == Kind::References) {
    ItemIds ids;
    for (const py::handle id : given) {
      ids.push_back({id.cast<std::uint32_t>()});
    }
    return ids;
  }
  if (PyBool_Check(given.ptr()) && parameter.kind == Kind::Flag) {
    return given.cast<bool>();
  }
  if (isText(given)) {
    return given.cast<std::string>();
  }
  const bool takesCode = parameter.kind == Kind::Function || parameter.kind == Kind::Subroutine;
  if (takesCode && py::isinstance<CodeFunction>(given)) {
    return FunctionPointer(given.cast<std::shared_ptr<CodeFunction>>());
  }
  return toScalars(parameter, given);
}

py::object fromScalar(const Scalar& scalar) {
  return scalar.isExpression() ? py::object(py::str(scalar.text())) : py::float_(scalar.number());
}

py::object fromValue(const Parameter& parameter, const Value& value) {
  if (value.is<bool>()) {
    return py::bool_(value.as<bool>());
  }
  if (value.is<std::string>()) {
    return py::str(value.as<std::string>());
  }
  if (value.is<ItemId>()) {
    return py::int_(value.as<ItemId>().index);
  }
  if (value.is<ItemIds>()) {
    py::list ids;
    for (const ItemId id : value.references()) {
      ids.append(id.index);
    }
    return ids;
  }
  if (value.is<FunctionPointer>()) {
    return py::cast(std::const_pointer_cast<CodeFunction>(
        std::dynamic_pointer_cast<const CodeFunction>(value.as<FunctionPointer>())));
  }
  const std::span<const Scalar> scalars = value.as<Scalars>();
  const std::size_t width = parameter.components.size();
  if (scalars.empty()) {
    return py::none();
  }
  if (parameter.isPlainList()) {
    return fromScalars(scalars);
  }
  if (!hasRows(parameter)) {
    return width == 1 ? fromScalar(scalars[0]) : fromScalars(scalars);
  }
  py::list rows;
  for (std::size_t first = 0; first < scalars.size(); first += width) {
    rows.append(fromScalars(scalars.subspan(first, width)));
  }
  return rows;
}

void appendNumbers(py::handle given, std::vector<double>& numbers) {
  if (PyList_CheckExact(given.ptr())) {
    for (Py_ssize_t index = 0; index < PyList_GET_SIZE(given.ptr()); ++index) {
      numbers.push_back(toNumber(PyList_GET_ITEM(given.ptr(), index)));
    }
  } else if (!isList(given)) {
    numbers.push_back(toNumber(given));
  } else if (py::hasattr(given, "tolist")) {
    appendNumbers(given.attr("tolist")(), numbers);
  } else {
    appendNumbers(py::list(py::reinterpret_borrow<py::object>(given)), numbers);
  }
}

std::vector<double> toNumbers(py::handle given) {
  std::vector<double> numbers;
  appendNumbers(given, numbers);
  return numbers;
}

py::list toList(std::span<const double> numbers) {
  py::list list(numbers.size());
  for (Py_ssize_t index = 0; index < std::ssize(numbers); ++index) {
    PyList_SET_ITEM(list.ptr(), index, PyFloat_FromDouble(numbers[index]));
  }
  return list;
}

py::object toArray(std::span<const double> numbers) {
  static py::handle makeEmpty;  // The GIL guards it. It is never released.
  if (!makeEmpty) {
    makeEmpty = py::object(py::module_::import("numpy").attr("empty")).release();
  }
  py::object array = makeEmpty(numbers.size());
  Py_buffer buffer;
  if (PyObject_GetBuffer(array.ptr(), &buffer, PyBUF_WRITABLE) != 0) {
    throw py::error_already_set();
  }
  std::copy(numbers.begin(), numbers.end(), static_cast<double*>(buffer.buf));
  PyBuffer_Release(&buffer);
  return array;
}

}  // namespace pivotry::python
