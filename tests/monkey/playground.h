#pragma once

#include <QString>

namespace pivotry::monkey {

/// Makes a scratch folder, and moves the process's home, preferences and temporary files into it.
/// Its subfolder "files" becomes the working folder, with one file of each kind that the window
/// reads, and none that it could run. Returns the folder. Call it before Qt starts.
QString enterPlayground();

}  // namespace pivotry::monkey
