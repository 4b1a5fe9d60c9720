#pragma once

#include <QMainWindow>
#include <vector>

#include "ui/commands/file_commands.h"
#include "ui/scripting/script_session.h"

class QDockWidget;

namespace pivotry {

class Document;
class Viewport;

/// The view, with the panels docked around it. The document and the interpreter must outlive it.
class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  MainWindow(Document& document, Interpreter& interpreter);

  FileCommands& files() { return files_; }
  ScriptSession& scripts() { return scripts_; }

 Q_SIGNALS:
  void docksChanged();

 protected:
  void closeEvent(QCloseEvent* event) override;

 private:
  QDockWidget* addDock(const QString& title, QWidget* panel, Qt::DockWidgetArea area);
  void addDocks();
  void addConsole(QDockWidget& messages);
  void connectScripts();
  void addCommands();
  void addStatusBar();
  void showAnalysis();
  void showConsole();
  void makeRoomFor(QDockWidget& dock);
  void showTitle();

  Document& document_;
  Viewport* viewport_;
  ScriptSession scripts_;
  FileCommands files_;
  std::vector<QDockWidget*> docks_;
  QDockWidget* analysis_ = nullptr;
  QDockWidget* console_ = nullptr;  // A window that a script has opened has none.
};

}  // namespace pivotry
