#pragma once

class QMainWindow;

// The window's place on the screen and that of its panels, which the preferences keep.

namespace pivotry {

/// For a window that has never been moved: most of the screen, or all of a small one.
void fitToScreen(QMainWindow& window);

void storeLayout(const QMainWindow& window);

/// Changes nothing if no layout is stored. The window must have all its docks and tool bars.
void restoreLayout(QMainWindow& window);

}  // namespace pivotry
