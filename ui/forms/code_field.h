#pragma once

#include <QWidget>
#include <functional>

class QPlainTextEdit;
class QPushButton;

namespace pivotry {

class CodeFunction;
class Document;

/// Stands in for a function's fields while that function is Python. It opens the model's code.
class CodeField : public QWidget {
 public:
  /// With `remove`, it has a button for that.
  CodeField(const Document& document, const std::function<void()>& remove);

  void display(const CodeFunction& function);

 private:
  void showCode();

  const Document& document_;
  QPushButton* button_;
  QString name_;
  QString whyNameless_;
};

/// Code to read.
QPlainTextEdit* makeCodeView(const QString& code);

}  // namespace pivotry
