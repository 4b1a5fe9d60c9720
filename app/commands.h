#pragma once

#include "app/exit_status.h"
#include "app/options.h"

// Each command returns its exit status, or throws InputError.

namespace pivotry {

int openStudio(const Options& options);
int runScript(const Options& options);
int runModel(const Options& options);
int renderModel(const Options& options);
int sweepModel(const Options& options);
int checkModel(const Options& options);
int listModes(const Options& options);
int convertModel(const Options& options);

}  // namespace pivotry
