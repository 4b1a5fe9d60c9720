#pragma once

#include <QFrame>
#include <vector>

#include "ui/shell/menu_entries.h"

class QLabel;
class QLineEdit;
class QMainWindow;
class QTreeWidget;

namespace pivotry {

/// A popup that finds any command of the window's menus by typing. It deletes itself on closing.
class CommandSearch : public QFrame {
 public:
  explicit CommandSearch(QMainWindow& window);

 protected:
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void showMatches();
  void run(int row);

  std::vector<MenuEntry> entries_;
  std::vector<MenuEntry> matches_;  // One for each row of the list.
  QLineEdit* query_;
  QTreeWidget* list_;
  QLabel* hint_;
};

}  // namespace pivotry
