#pragma once

class QMainWindow;

namespace pivotry {

/// Opens a sheet beside the window, with what the mouse does and the shortcuts of all its menus.
void showControlsSheet(QMainWindow& window);

}  // namespace pivotry
