#pragma once

#include <QWidget>
#include <functional>
#include <optional>

#include "engine/model/model_edit.h"

class QLabel;
class QToolButton;

namespace pivotry {

class Document;
class TextField;

/// The name, the expression and the value of one named parameter. A refused entry stays in its
/// field with the reason below it. Until it is given a parameter it is empty, and adds one.
class ParameterRow : public QWidget {
 public:
  explicit ParameterRow(Document& document);

  /// The titles of the columns.
  static QWidget* makeHeadings();

  /// `unit` is that of the value, in SI.
  void display(const NamedParameter& parameter, double value, const std::string& unit);

  /// Drops what was typed, and its error.
  void revert();

  void precedeInTabOrder(ParameterRow& next);

 private:
  void enterName();
  void enterExpression();
  void add();
  void tryEdit(const QString& label, const std::function<void(ModelEdit&)>& change);

  Document& document_;
  std::optional<NamedParameter> parameter_;
  std::string unit_;
  TextField* name_;
  TextField* expression_;
  QLabel* value_;
  QToolButton* remove_;
  QLabel* error_;
};

}  // namespace pivotry
