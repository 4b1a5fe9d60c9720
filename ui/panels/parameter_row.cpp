#include "ui/panels/parameter_row.h"

#include <QGridLayout>
#include <QLabel>
#include <QToolButton>

#include "engine/editing/named_parameters.h"
#include "ui/display_units.h"
#include "ui/document.h"
#include "ui/forms/entry.h"
#include "ui/forms/parameter_form.h"
#include "ui/forms/text_field.h"
#include "ui/plain_text.h"
#include "ui/theme.h"

namespace pivotry {
namespace {

constexpr int buttonWidth = 16;

// The same for every row, so that the columns line up.
QGridLayout* layOut(QWidget& row, const std::array<QWidget*, 3>& cells) {
  constexpr std::array shares = {9, 9, 7};
  auto* grid = new QGridLayout(&row);
  grid->setContentsMargins(0, 0, 0, 0);
  grid->setSpacing(3);
  for (int column = 0; column < std::ssize(cells); ++column) {
    QSizePolicy policy = cells.at(column)->sizePolicy();
    policy.setHorizontalPolicy(QSizePolicy::Ignored);
    cells.at(column)->setSizePolicy(policy);
    grid->addWidget(cells.at(column), 0, column);
    grid->setColumnStretch(column, shares.at(column));
  }
  return grid;
}

std::string typedIn(const TextField& field) {
  return field.text().trimmed().toStdString();
}

}  // namespace

ParameterRow::ParameterRow(Document& document)
    : document_(document),
      name_(new TextField([this](TextField& /*field*/) { enterName(); },
                          [this](TextField& /*field*/) { revert(); })),
      expression_(new TextField([this](TextField& /*field*/) { enterExpression(); },
                                [this](TextField& /*field*/) { revert(); })),
      value_(plainLabel("", "value")),
      remove_(new QToolButton),
      error_(plainLabel("", "error")) {
  setObjectName("new parameter");
  name_->setAccessibleName(tr("Name"));
  name_->setPlaceholderText(tr("new"));
  name_->companion = [this] {
    const bool lacksValue = !parameter_ && !definitionIn(typedIn(*name_));
    return lacksValue && typedIn(*expression_).empty() ? expression_ : nullptr;
  };
  expression_->setAccessibleName(tr("Expression"));
  expression_->companion = [this] { return typedIn(*name_).empty() ? name_ : nullptr; };
  name_->isRefused = expression_->isRefused = [this] { return !error_->isHidden(); };
  remove_->setObjectName("remove");
  remove_->setIcon(icon("close"));
  remove_->setIconSize({12, 12});
  remove_->setFixedSize(buttonWidth, 22);
  remove_->setFocusPolicy(Qt::NoFocus);
  remove_->setToolTip(tr("Delete this parameter"));
  QSizePolicy keepsItsRoom = remove_->sizePolicy();
  keepsItsRoom.setRetainSizeWhenHidden(true);
  remove_->setSizePolicy(keepsItsRoom);
  connect(remove_, &QToolButton::clicked, this, [this] {
    tryEdit(tr("delete a parameter"),
            [this](ModelEdit& edit) { removeParameter(edit, parameter_->name); });
  });

  QGridLayout* grid = layOut(*this, {name_, expression_, value_});
  grid->addWidget(remove_, 0, 3);
  grid->addWidget(error_, 1, 0, 1, 4);
  remove_->hide();
  error_->hide();
}

QWidget* ParameterRow::makeHeadings() {
  auto* row = new QWidget;
  layOut(*row, {plainLabel(tr("Name"), "faint"), plainLabel(tr("Expression"), "faint"),
                plainLabel(tr("Value"), "faint")})
      ->addItem(new QSpacerItem(buttonWidth + 3, 0, QSizePolicy::Fixed), 0, 3);
  return row;
}

void ParameterRow::display(const NamedParameter& parameter, double value, const std::string& unit) {
  unit_ = unit;
  if (std::exchange(parameter_, parameter) != parameter) {
    setObjectName("parameter " + toQt(parameter.name));
    name_->setPlaceholderText({});
    name_->setToolTip(toQt(parameter.name));
    expression_->setToolTip("<p>" + toQt(parameter.value.text()).toHtmlEscaped() + "</p>");
    remove_->show();
    revert();
  }
  value_->setText(describeResult(value, unit));
}

void ParameterRow::revert() {
  error_->hide();
  name_->setModified(false);
  expression_->setModified(false);
  name_->display(parameter_ ? toQt(parameter_->name) : "");
  expression_->display(parameter_ ? toQt(entryFromScalar(parameter_->value, "").text()) : "");
}

void ParameterRow::precedeInTabOrder(ParameterRow& next) {
  setTabOrder(next.name_->previousInFocusChain(), name_);
  setTabOrder(name_, expression_);
  setTabOrder(expression_, next.name_);
  setTabOrder(next.name_, next.expression_);
}

void ParameterRow::enterName() {
  if (!parameter_) {
    add();
    return;
  }
  tryEdit(tr("rename a parameter"),
          [this](ModelEdit& edit) { renameParameter(edit, parameter_->name, typedIn(*name_)); });
}

// A bare number is in the display unit of what the parameter is now.
void ParameterRow::enterExpression() {
  if (!parameter_) {
    add();
    return;
  }
  tryEdit(tr("change %1").arg(toQt(parameter_->name)), [this](ModelEdit& edit) {
    edit.setParameter(parameter_->name, parameterFromEntry(typedIn(*expression_), unit_));
  });
}

// It waits until it has both a name and an expression, which may be typed as one: "crank = 12 cm".
void ParameterRow::add() {
  const Definition definition =
      definitionIn(typedIn(*name_)).value_or(Definition{typedIn(*name_), typedIn(*expression_)});
  if (!definition.name.empty() && !definition.value.empty()) {
    tryEdit(tr("add a parameter"),
            [&](ModelEdit& edit) { addParameter(edit, definition.name, definition.value); });
  }
}

void ParameterRow::tryEdit(const QString& label, const std::function<void(ModelEdit&)>& change) {
  const std::vector<Diagnostic> errors = document_.tryEdit(label, change);
  if (errors.empty()) {
    revert();
    return;
  }
  error_->setText(asSentence(describe(errors.front())));
  error_->show();
}

}  // namespace pivotry
