#include "ui/timeline/time_field.h"

#include <QKeyEvent>
#include <QToolTip>
#include <cmath>
#include <utility>

#include "engine/model/resolve.h"
#include "ui/document.h"
#include "ui/plain_text.h"
#include "ui/theme.h"

namespace pivotry {
namespace {

double evaluate(const QString& text, const Model& model) {
  static const ParameterTable table = {Parameter::number("time", "s", 0, "").atLeast(0)};
  Record record(table);
  record.set(0, text.toStdString());
  return ResolvedRecord(record, resolveParameters(model.parameters())).number("time");
}

}  // namespace

QString timeText(double time) {
  constexpr int mostDecimals = 6;
  int decimals = 3;
  while (decimals < mostDecimals &&
         std::abs(std::remainder(time, std::pow(10, -decimals))) > 1e-9) {
    ++decimals;
  }
  return QString::number(time, 'f', decimals);
}

TimeField::TimeField(const Document& document, const QString& name,
                     std::function<void(std::optional<double>)> take)
    : document_(document), take_(std::move(take)) {
  setObjectName(name);
  setFixedWidth(72);
  setAlignment(Qt::AlignRight);
  setFocusPolicy(Qt::StrongFocus);
  connect(this, &QLineEdit::editingFinished, this, [this] { enter(); });
}

void TimeField::display(std::optional<double> time) {
  // What was refused and then left must not stand in for a time that has moved on.
  if (std::exchange(displayed_, time) != time && isModified() && !hasFocus()) {
    setModified(false);
    setStyleSheet({});
  }
  if (const QString wanted = time ? timeText(*time) : ""; !isModified() && wanted != text()) {
    const bool wasSelected = hasSelectedText();
    setText(wanted);
    if (wasSelected) {
      selectAll();
    }
  }
}

void TimeField::enter() {
  if (!isModified()) {
    return;
  }
  try {
    const QString typed = text().trimmed();
    const auto time =
        typed.isEmpty() ? std::nullopt : std::optional(evaluate(typed, document_.model()));
    take_(time);
    setModified(false);
    setStyleSheet({});
    display(displayed_);
    selectAll();
  } catch (const InputError& error) {
    setStyleSheet("border-color: " + themeColor(Ink::Error).name());
    QToolTip::showText(mapToGlobal(QPoint(0, height())), asToolTip(asSentence(error.what())), this);
  }
}

void TimeField::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Escape && isModified()) {
    setModified(false);
    setStyleSheet({});
    display(displayed_);
  } else {
    QLineEdit::keyPressEvent(event);
    if (isModified()) {  // Enter must not close a dialog over what was refused.
      event->accept();
    }
  }
}

}  // namespace pivotry
