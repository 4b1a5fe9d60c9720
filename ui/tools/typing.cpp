#include "ui/tools/typing.h"

#include <QKeyEvent>

#include "engine/model/resolve.h"
#include "ui/display_units.h"

namespace pivotry {
namespace {

bool isPlain(const QKeyEvent& key) {
  return !key.text().isEmpty() && key.text()[0].isPrint();
}

}  // namespace

// After a bare number, these letters still name axes. In a formula they are letters.
bool Typing::wantsAxis(const QKeyEvent& key) const {
  bool isNumber = false;
  text_.toDouble(&isNumber);
  return isPlain(key) && key.key() >= Qt::Key_X && key.key() <= Qt::Key_Z &&
         (isNumber || text_.isEmpty());
}

bool Typing::wantsValue(const QKeyEvent& key) const {
  if (hasValue()) {
    return isPlain(key) || key.key() == Qt::Key_Backspace;
  }
  return isPlain(key) && QStringLiteral("0123456789.-=").contains(key.text());
}

void Typing::press(const QKeyEvent& key) {
  if (wantsAxis(key)) {
    const int pressed = key.key() - Qt::Key_X;
    axis = axis == pressed ? std::nullopt : std::optional(pressed);
  } else if (key.key() == Qt::Key_Backspace) {
    text_.chop(1);
  } else if (wantsValue(key)) {
    text_ += key.text();
  }
}

Scalar Typing::scalar(const std::string& unit) const {
  return scalarFromEntry(formula(), unit);
}

double Typing::value(const Model& model, const std::string& unit) const {
  return valueOfEntry(formula(), model, unit);
}

double valueOfEntry(const QString& text, const Model& model, const std::string& unit) {
  const ParameterTable table = {Parameter::number("the value", unit, 0, "")};
  Record record(table);
  record.set(0, Scalars{scalarFromEntry(text, unit)});
  return ResolvedRecord(record, resolveParameters(model.parameters())).number("the value");
}

bool isEnter(const QKeyEvent& key) {
  return key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter;
}

QString axisName(int axis) {
  return QChar('x' + axis);
}

}  // namespace pivotry
