#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "engine/model/model_edit.h"

// Edits of named parameters that keep the expressions whole. They throw InputError.

namespace pivotry {

using NewNames = std::map<std::string, std::string, std::less<>>;

/// Refuses a name that is taken.
void addParameter(ModelEdit& edit, const std::string& name, const Scalar& value);

/// Rewrites every expression that uses it.
void renameParameter(ModelEdit& edit, const std::string& name, const std::string& newName);

/// Refuses, naming them, while it has users.
void removeParameter(ModelEdit& edit, const std::string& name);

/// The names of the parameters, items and settings whose expressions use it.
std::vector<std::string> usersOfParameter(const Model& model, const std::string& name);

/// The names that its expressions use, less the variables of its functions.
std::set<std::string> parametersUsedBy(const Record& record);

/// A function's `variables` hide parameters of the same name.
Scalar withNewNames(const Scalar& scalar, const NewNames& names,
                    const std::vector<std::string>& variables = {});

/// The rows that the new names change.
Assignments rowsWithNewNames(const Record& record, const NewNames& names);

}  // namespace pivotry
