#pragma once

class QWidget;

namespace pivotry {

/// Opens the manual beside the window, or raises it. It is read from the folder `manual` beside
/// the program.
void showManual(QWidget& window);

}  // namespace pivotry
