#pragma once

#include <QMainWindow>
#include <vector>

#include "ui/commands/file_commands.h"

class QDockWidget;

namespace pivotry {

class Document;
class Viewport;

/// The view, with the panels docked around it. The document must outlive it.
class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  explicit MainWindow(Document& document);

 Q_SIGNALS:
  void docksChanged();

 protected:
  void closeEvent(QCloseEvent* event) override;

 private:
  QDockWidget* addDock(const QString& title, QWidget* panel, Qt::DockWidgetArea area);
  void addDocks();
  void addCommands();
  void addStatusBar();
  void showAnalysis();
  void showTitle();

  Document& document_;
  Viewport* viewport_;
  FileCommands files_;
  std::vector<QDockWidget*> docks_;
  QDockWidget* analysis_ = nullptr;
};

}  // namespace pivotry
