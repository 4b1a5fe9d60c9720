#pragma once

class QMenu;
class QToolBar;

namespace pivotry {

class Document;
class Viewport;

void addExportCommands(QMenu& menu, QToolBar& toolBar, Document& document, Viewport& viewport);

}  // namespace pivotry
