#pragma once

#include <string>
#include <string_view>

#include "engine/study/study.h"

// One case as a line of text, for another process or another machine, and its result on the way
// back. A job holds its model, and names the files of its subroutines. Both ends are the same
// release of Pivotry. Everything here throws InputError.

namespace pivotry {

struct Job {
  Model model;  ///< Its subroutines are trusted, and its Python code is yet to be loaded.
  Procedure procedure;
  std::string origin;
  bool hasCode = false;
};

std::string writeJob(const Study& study, std::size_t index);
Job readJob(std::string_view line);

std::string writeResult(const CaseResult& result);
CaseResult readResult(std::string_view line);

}  // namespace pivotry
