#pragma once

class QMenu;
class QWidget;

namespace pivotry {

class CaseReplay;
class Document;

/// Adds the command that opens the dialog of parameter studies. That leaves the window usable.
void addStudyCommand(QMenu& menu, QWidget& window, Document& document, CaseReplay& replay);

}  // namespace pivotry
