#pragma once

// The engine, for other C++ programs (docs/library.md): open or build a model, compile it, run it
// and read its outputs.

#include "engine/core/diagnostic.h"
#include "engine/core/version.h"
#include "engine/import/open_model.h"
#include "engine/io/model_file.h"
#include "engine/items/registry.h"
#include "engine/items/shortcuts.h"
#include "engine/model/model_edit.h"
#include "engine/run/columns.h"
#include "engine/run/simulation.h"
#include "engine/system/compile.h"
#include "engine/system/output.h"
