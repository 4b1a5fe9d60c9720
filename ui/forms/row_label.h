#pragma once

#include <QStringList>
#include <QWidget>

namespace pivotry {

/// The name of a form's row, and its unit in faint ink. It draws itself, since laying out a page of
/// labels in rich text takes Qt longer than all else that selecting an item does.
class RowLabel : public QWidget {
 public:
  RowLabel();

  void display(const QString& name, const QString& unit = {});

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  QStringList lines_;  // The unit follows the last.
  QString unit_;
};

}  // namespace pivotry
