#pragma once

#include <QPoint>

#include "support/checks.h"
#include "ui/real_input.h"
#include "ui/window_driver.h"

namespace pivotry::test {

/// An empty window, worked only by the X server's mouse and keys. The tests look inside it, to aim
/// and to check. Points are those of the world's x-y plane.
class Building : public Window {
 protected:
  Building();

  /// Waits until the view shows the model as it is, and returns that.
  const Snapshot& settle();

  QPoint onScreen(const Vec3& p_W) const;
  void hoverAt(const Vec3& p_W);
  void clickAt(const Vec3& p_W);
  void dragAlong(const std::vector<Vec3>& path_W);
  void clickOn(const QWidget& widget);
  void clickTab(const QString& title);
  void takeTool(const QString& name);

  /// Replaces the text of a field, and presses Enter.
  void typeInto(QLineEdit& field, const QString& text);
  void typeInto(const QString& parameter, const QString& text);

  /// Presses the keys, and types the file's name into the dialog, which opens in its folder.
  void chooseFile(const QString& keys, const std::filesystem::path& path);

  /// Gives the keyboard to a window, as a window manager would.
  static void activate(QWidget& widget);

  void drawLinks(const std::vector<Vec3>& points);
  void pin(const std::vector<Vec3>& points);

  /// The crank is 0.1 m long, the coupler 0.5 m and the rocker 0.4 m.
  void drawCrankRocker();
  static inline const Vec3 crankBearing{0, 0.1, 0};
  static inline const Vec3 crankPin{0, 0.2, 0};
  static inline const Vec3 rockerPin{0.4, 0.5, 0};
  static inline const Vec3 rockerBearing{0.4, 0.1, 0};

  std::string hint();
  std::string selectedNames() const;

  const ScratchFolder folder;
};

}  // namespace pivotry::test
