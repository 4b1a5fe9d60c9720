#pragma once

#include <QString>
#include <functional>
#include <source_location>

#include <gtest/gtest.h>

#include "ui/document.h"
#include "ui/main_window.h"
#include "ui/viewport/viewport.h"

class QLineEdit;

namespace pivotry::test {

/// The real window with the first example, paused, and a user's ways to work it.
class Window : public testing::Test {
 public:
  /// The program's own. Python can start only once, so all tests share it.
  static inline Interpreter* interpreter = nullptr;

 protected:
  Window();

  /// Lets the window work until `isMet`. Throws if that never happens.
  static void waitUntil(const std::function<bool()>& isMet,
                        std::source_location caller = std::source_location::current());

  template <class Widget>
  Widget& find(const QString& name = {}, QWidget* within = nullptr) {
    for (Widget* widget : (within != nullptr ? within : &window)->findChildren<Widget*>(name)) {
      if (widget->isVisible()) {
        return *widget;
      }
    }
    throw std::runtime_error("nothing named '" + name.toStdString() + "' is in sight");
  }

  void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
  static void click(QWidget& widget, QPoint position = {});
  void selectInTree(const QString& name);
  void openTab(const QString& title);

  /// Replaces the text of one of a parameter's fields, and presses Enter.
  void enter(const QString& parameter, int component, const QString& text);

  /// Has `answer` deal with the next dialog that opens.
  static void onNextDialog(const std::function<void(QWidget& dialog)>& answer);
  static void answerFileDialog(const QString& path);

  /// Waits for a frame later than the present one.
  void waitForMotion();

  /// Saves a picture of the window, if PIVOTRY_PICTURES names a folder. The manual's come so.
  void picture(const QString& name, QWidget* dialog = nullptr);

  Document document;
  MainWindow window{document, *interpreter};
  Viewport& viewport = *window.findChild<Viewport*>();
};

}  // namespace pivotry::test
