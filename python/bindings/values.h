#pragma once

#include <span>
#include <vector>

#include <pybind11/pybind11.h>

#include "engine/model/parameter.h"

// Conversions, all with the GIL held. NumPy is reached through Python alone, because pybind11's own
// array types do not work with NumPy 2.

namespace pivotry::python {

/// Numbers, expressions and lists of them, as the parameter's kind asks. Throws InputError.
Value toValue(const Parameter& parameter, pybind11::handle given);

/// A number is a float, an expression a str, a reference an id, and what is empty None.
pybind11::object fromValue(const Parameter& parameter, const Value& value);

pybind11::object fromScalar(const Scalar& scalar);

/// Of one number, or of any sequence of them. Throws error_already_set.
void appendNumbers(pybind11::handle given, std::vector<double>& numbers);

std::vector<double> toNumbers(pybind11::handle given);

pybind11::list toList(std::span<const double> numbers);

pybind11::object toArray(std::span<const double> numbers);

}  // namespace pivotry::python
