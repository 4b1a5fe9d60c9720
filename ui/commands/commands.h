#pragma once

#include <QKeySequence>
#include <QList>
#include <QString>
#include <functional>

class QAction;
class QMainWindow;
class QMenu;
class QToolBar;

// Each function fills one menu, and puts its most used actions on the tool bar.

namespace pivotry {

class Docks;
class Document;
class FileCommands;
class ScriptSession;
class Viewport;

void addEditCommands(QMenu& menu, QToolBar& toolBar, Document& document);
void addModelCommands(QMenu& menu, Document& document);
void addCouplerCommands(QMenu& menu, Document& document);
void addRunCommands(QMenu& menu, QToolBar& toolBar, Document& document, ScriptSession& scripts,
                    FileCommands& files);
void addToolCommands(QMenu& menu, QMainWindow& window, Document& document, Viewport& viewport);
void addResultCommands(QMenu& menu, QToolBar& toolBar, Document& document, Docks& docks);
void addStyleCommands(QMenu& menu, Document& document);
void addViewCommands(QMenu& menu, QToolBar& toolBar, Viewport& viewport);

/// In whichever field has the focus, except the console's.
void enterWhatIsTyped();

/// Adds an action whose object name is `name`, with the icon of that name if there is one.
/// Before it runs, whatever is being typed into a field is entered.
QAction* addCommand(QMenu& menu, const QString& name, const QString& text,
                    const QList<QKeySequence>& shortcuts, const std::function<void()>& run);

}  // namespace pivotry
