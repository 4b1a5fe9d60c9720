#pragma once

#include <QString>
#include <optional>

#include "engine/model/model.h"

class QKeyEvent;

namespace pivotry {

/// What is typed while the mouse is at work: X, Y or Z for an axis, and a value. A value begins
/// with a digit, a point or a minus, or with = before a parameter's name.
class Typing {
 public:
  bool wantsAxis(const QKeyEvent& key) const;
  bool wantsValue(const QKeyEvent& key) const;
  void press(const QKeyEvent& key);

  /// Its key again takes the lock off.
  std::optional<int> axis;

  bool hasValue() const { return !text_.isEmpty(); }
  const QString& text() const { return text_; }

  /// As a model would store it.
  Scalar scalar(const std::string& unit) const;

  /// In SI. Throws InputError.
  double value(const Model& model, const std::string& unit) const;

 private:
  QString formula() const { return text_.startsWith('=') ? text_.mid(1) : text_; }

  QString text_;
};

/// A typed number or formula, in SI. Throws InputError.
double valueOfEntry(const QString& text, const Model& model, const std::string& unit);

bool isEnter(const QKeyEvent& key);

/// "x", "y" or "z".
QString axisName(int axis);

}  // namespace pivotry
