#pragma once

#include "ui/building_driver.h"
#include "ui/results/result_table.h"

namespace pivotry::test {

/// The window with a model to run, and a user's ways to question the run. As in Building, the mouse
/// and the keys are the X server's.
class Results : public Building {
 protected:
  void open(const Model& model);

  /// The example, flat out, after these assignments.
  static Model sliderCrank(const std::vector<std::string>& assignments = {});

  /// Presses Run, and waits for the end.
  void runToEnd();

  void rightClickInTree(const QString& name);
  void clickInTree(const QString& name, int button = 1);

  /// Clicks through the menu that is open, or through the menu bar if none is.
  void choose(const QStringList& path);

  /// Waits until the row is there. The column is named by its heading.
  ResultCell cellOf(const QString& table, const QString& row, const QString& column);
  void clickCell(const QString& table, const QString& row, const QString& column, int button = 1);

  /// Has the next file dialog take this name in the scratch folder.
  void willSaveAs(const QString& name);

  /// Waits until a message mentions this.
  void waitForMessage(const QString& text);

  /// Waits until the renderer has drawn this instant at its best.
  void waitForFrameAt(double time);

 private:
  QModelIndex findCell(ResultTable& table, const QString& row, const QString& column);
};

}  // namespace pivotry::test
