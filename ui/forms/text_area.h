#pragma once

#include <QPlainTextEdit>
#include <functional>

namespace pivotry {

/// Lines of text, in a box that grows with them. Enter begins a line, so changed text is entered by
/// Ctrl+Enter or by leaving it.
class TextArea : public QPlainTextEdit {
 public:
  TextArea(std::function<void(const QString&)> onEntry, std::function<void(TextArea&)> onCancel);

  /// What is being typed stays.
  void display(const QString& text);

 protected:
  void focusOutEvent(QFocusEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

 private:
  void fitHeight();

  std::function<void(const QString&)> onEntry_;
  std::function<void(TextArea&)> onCancel_;
};

}  // namespace pivotry
