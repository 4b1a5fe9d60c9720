#include "python/bindings/module.h"

// The importable module is the layer's objects. Naming its entry point draws them in.
[[gnu::used]] static const auto entryPoint = &PyInit__pivotry;
