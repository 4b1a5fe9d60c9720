#pragma once

#include <string>

#include "render/export/export_job.h"

namespace pivotry {

/// The picture as shapes and text, without the grid and the shadows. It needs no OpenGL.
/// Throws InputError, or what `progress` throws.
std::string svgOf(const Snapshot& snapshot, const View& view, const Progress& progress);

}  // namespace pivotry
