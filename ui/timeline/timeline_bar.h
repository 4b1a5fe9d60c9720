#pragma once

#include <QFrame>

class QComboBox;
class QLabel;
class QMenu;
class QToolButton;

namespace pivotry {

class Document;
class TimeField;
class Timeline;

/// The controls of replay, below the view.
class TimelineBar : public QFrame {
 public:
  explicit TimelineBar(Document& document);

  /// Its buttons are those of these commands, so it is empty until this is called.
  void addCommandsTo(QMenu& menu);

 private:
  void makeCommands(QMenu& menu);
  QComboBox* makeSpeedList();
  void refresh();

  Document& document_;
  Timeline& timeline_;
  QAction* back_ = nullptr;
  QAction* play_ = nullptr;
  QAction* forward_ = nullptr;
  QAction* start_ = nullptr;
  QAction* live_ = nullptr;
  QAction* loop_ = nullptr;
  QAction* goOn_ = nullptr;
  QAction* forget_ = nullptr;
  QToolButton* ghostButton_ = nullptr;
  TimeField* time_ = nullptr;
  QComboBox* speed_ = nullptr;
  QLabel* thinning_ = nullptr;
};

}  // namespace pivotry
