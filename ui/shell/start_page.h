#pragma once

#include <QScrollArea>

class QVBoxLayout;

namespace pivotry {

struct AbandonedWork;
class FileCommands;
class RecentFiles;
class Recovery;

/// The ways to begin: work to recover, a new model, a file, or an example.
class StartPage : public QScrollArea {
  Q_OBJECT

 public:
  StartPage(FileCommands& files, RecentFiles& recent, Recovery& recovery);

 Q_SIGNALS:
  void finished();  ///< The user has chosen a model, or closed the page.

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  void refresh();
  QLayout* makeHeader();
  QLayout* makeButtons();
  QWidget* makeOffer(const AbandonedWork& work);
  void addRecentFiles(QVBoxLayout& column);

  FileCommands& files_;
  RecentFiles& recent_;
  Recovery& recovery_;
};

}  // namespace pivotry
