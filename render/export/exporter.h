#pragma once

#include <string>

#include "render/export/export_job.h"

// Both functions work on the calling thread. They throw InputError, RenderError, or Interrupted
// from `progress`, which may be empty. Then no file has changed.

namespace pivotry {

class Renderer;

/// Writes the file, and returns a sentence that says what it holds. A thread that has a renderer
/// must lend it.
std::string exportView(const ExportJob& job, const Progress& progress = {},
                       const std::function<Renderer&()>& lentRenderer = {});

/// The picture that a PNG would hold. The job's path plays no part.
Image drawPicture(const ExportJob& job, const Progress& progress = {});

}  // namespace pivotry
