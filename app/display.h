#pragma once

#include <functional>
#include <memory>

class QApplication;

namespace pivotry {

/// Whether the environment names anything that Qt could open a window on.
bool hasDisplay();

/// The same, but only if somebody could see that window and answer it.
bool hasScreen();

/// Makes the calling thread the GUI thread. If the display cannot be opened, `onFailure` is called,
/// and must not return.
std::unique_ptr<QApplication> startQt(std::function<void()> onFailure);

}  // namespace pivotry
