#pragma once

#include "engine/io/json.h"
#include "engine/study/case_result.h"

// A case's result in a journal, and on its way from another process.

namespace pivotry {

/// Leaves out the outputs if they are those that are `known`.
Json toJson(const CaseResult& result, const Headings& known = nullptr);

/// Throws Json::exception.
CaseResult resultFrom(const Json& json, const Headings& known = nullptr);

/// One line, without its end. Bytes that are not UTF-8 are replaced.
std::string toLine(const Json& json);

}  // namespace pivotry
