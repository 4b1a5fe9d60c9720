#pragma once

#include <string>
#include <vector>

#include "engine/import/open_model.h"

// What the command line asks for.

namespace pivotry {

struct RenderOptions {
  std::string time;  ///< These two are empty unless they were given.
  std::string end;
  std::string size = "1280x720";
  double framesPerSecond = 30;
  double speed = 1;
  int strobePoses = 0;
  bool isTransparent = false;
  bool carriesScene = false;
};

struct SweepOptions {
  std::vector<std::string> variations;
  std::string caseFile;
  std::string measureFrom = "0";
  int jobs = 0;
  double timeLimit = 0;
  bool restarts = false;
  std::string plotFile;
  std::string plottedResult;  ///< These two are empty to let the results decide.
  std::string plottedVariable;
};

struct Options {
  std::string file;  ///< Empty for the first example.
  std::vector<std::string> assignments;
  std::vector<std::string> scriptArguments;
  ImportOptions import;
  bool isTrusted = false;
  std::string defaultSubroutine;
  bool hasNoWindow = false;
  bool isFromDesktop = false;  ///< No terminal would show why the file cannot be opened.
  std::string output;
  RenderOptions render;
  SweepOptions sweep;
  bool asJson = false;
  bool isStatic = false;
  bool startsFromEquilibrium = false;
  std::string stateToResume;
  std::string stateToSave;
};

}  // namespace pivotry
