#pragma once

#include <QLineEdit>
#include <functional>
#include <optional>

#include "ui/forms/field_editor.h"

class QBoxLayout;

namespace pivotry {

/// One line, whose changed text is entered when it is left. Enter and Esc give up the focus, so
/// that Space and Ctrl+Z reach the window again. After a refusal the focus stays, for a correction
/// or for Esc.
class TextField : public QLineEdit {
 public:
  using Callback = std::function<void(TextField&)>;

  TextField(const Callback& onEntry, Callback onCancel);

  /// What `read` makes of the text is proposed to the editor.
  TextField(FieldEditor& editor, const std::function<std::optional<Value>()>& read);

  /// What is being typed stays.
  void display(const QString& value);

  /// Faint text after the value, where there is room and until the user types.
  void setAside(const QString& aside);

  /// The field that must be filled or emptied along with this one, if there is one.
  std::function<QWidget*()> companion = [] { return nullptr; };

  /// Whether the last entry was refused.
  std::function<bool()> isRefused = [] { return false; };

 protected:
  void keyPressEvent(QKeyEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  Callback onCancel_;
  QString aside_;
};

/// A row without margins.
QBoxLayout* tightLayout(QWidget* parent);

}  // namespace pivotry
