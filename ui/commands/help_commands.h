#pragma once

class QMainWindow;
class QMenu;
class QToolBar;

namespace pivotry {

void addHelpCommands(QMenu& menu, QToolBar& toolBar, QMainWindow& window);

}  // namespace pivotry
