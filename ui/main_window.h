#pragma once

#include <QMainWindow>
#include <memory>

#include "ui/commands/file_commands.h"
#include "ui/scripting/script_session.h"

namespace pivotry {

class Docks;
class Document;
class TimelineBar;
class Viewport;

/// The view, with the panels docked around it. The document and the interpreter must outlive it.
///
/// A window that a script has opened belongs to that script. It has no start page and no autosave,
/// and leaves the user's recent files and layout alone.
class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  MainWindow(Document& document, Interpreter& interpreter);
  ~MainWindow() override;

  FileCommands& files() { return files_; }
  ScriptSession& scripts() { return scripts_; }

  /// Only for a window that no script has opened.
  void showStartPage();

 Q_SIGNALS:
  void docksChanged();

 protected:
  void closeEvent(QCloseEvent* event) override;

 private:
  struct Memory;

  void addCentre();
  void addDocks();
  void connectScripts();
  void addCommands();
  void addFileCommands(QMenu& menu, QToolBar& toolBar);
  void addStudies(QMenu& menu);
  void addStatusBar();
  void showTitle();

  Document& document_;
  Viewport* viewport_;
  TimelineBar* timelineBar_;
  ScriptSession scripts_;
  FileCommands files_;
  std::unique_ptr<Memory> memory_;  // Null in a script's window.
  std::unique_ptr<Docks> docks_;
};

}  // namespace pivotry
