#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "engine/study/cases.h"
#include "engine/study/solve_case.h"
#include "engine/subroutines/file_stamp.h"

namespace pivotry {

/// A model, its cases, and what is done with each. It is immutable, and shared between threads.
class Study {
 public:
  /// The caller has seen that the model's code is trusted. That code may import modules from beside
  /// `origin`, the model's file. Throws InputError if no case could be solved.
  Study(Model model, Cases cases, Procedure procedure = {}, std::filesystem::path origin = {});

  const Model& model() const { return model_; }
  const Cases& cases() const { return cases_; }
  const Procedure& procedure() const { return procedure_; }
  const std::filesystem::path& origin() const { return origin_; }

  /// Throws InputError if a value does not suit its setting.
  Model modelOf(std::size_t index) const;

  /// Users' code may keep state, crash or hang, so each case then needs a process of its own.
  bool hasCode() const { return hasCode_; }

  /// Where the subroutines were found, by the names that the model gives them.
  const std::map<std::string, std::filesystem::path>& subroutines() const { return subroutines_; }

  /// It differs if anything does that the results depend on. The view plays no part.
  const std::string& fingerprint() const { return fingerprint_; }

  /// A subroutine's file that is no longer the one in the fingerprint. Empty if there is none.
  std::filesystem::path changedFile() const;

  /// About variables that can make no difference.
  std::vector<Diagnostic> warnings() const;

 private:
  void findCode();
  void checkMeasuredTime() const;
  void takeFingerprint();

  Model model_;
  Cases cases_;
  Procedure procedure_;
  std::filesystem::path origin_;
  bool hasCode_ = false;
  std::map<std::string, std::filesystem::path> subroutines_;
  std::map<std::filesystem::path, FileStamp> stamps_;
  std::string fingerprint_;
};

using StudyPointer = std::shared_ptr<const Study>;

/// Procedure::measureFrom, from a number or an expression. Throws InputError.
double readMeasuringTime(const Model& model, std::string_view text);

/// A subroutine's file, and for Octave the others in its folder, since each routine has its own.
std::vector<std::filesystem::path> filesOfSubroutine(const std::filesystem::path& path);

}  // namespace pivotry
