#include "ui/forms/parameter_form.h"

#include <QGridLayout>
#include <QLabel>
#include <QToolButton>

#include <fmt/core.h>

#include "engine/model/subroutine.h"
#include "engine/model/value_text.h"
#include "ui/display_units.h"
#include "ui/document.h"
#include "ui/forms/code_field.h"
#include "ui/forms/field_editor.h"
#include "ui/theme.h"

namespace pivotry {
namespace {

constexpr int labelWidth = 120;
constexpr int fieldHeight = 26;

QString toolTipOf(const Parameter& parameter) {
  QString tip = "<p>" + toQt(parameter.help).toHtmlEscaped() + "</p><p><code>" +
                toQt(parameter.name).toHtmlEscaped() + "</code>";
  if (const std::string rule = parameter.range.describe(); !rule.empty()) {
    tip += ": " + toQt(rule);
  }
  return tip + "</p>";
}

QString labelText(const Record& record, std::size_t index) {
  // A word joiner keeps the line from breaking inside a unit.
  const QString unit = prettyUnit(record.unitOf(index)).replace('/', QStringLiteral("/\u2060"));
  return QString("%1 <span style='color: #7d8798'>%2</span>")
      .arg(toQt(record.table()[index].label).toHtmlEscaped(), unit);
}

// The value, if one is set, that a choice may give another unit, such as a joint's target.
const Parameter* findValueWithUnitBy(const Record& record, const Parameter& choice) {
  for (std::size_t index = 0; index < record.size(); ++index) {
    const Parameter& parameter = record.table()[index];
    const auto isOnChoice = [&](const Condition& condition) {
      return condition.name == choice.name;
    };
    if (!parameter.unitChooser.empty() && !record.isDefault(index) &&
        std::ranges::any_of(parameter.conditions, isOnChoice)) {
      return &parameter;
    }
  }
  return nullptr;
}

QLabel* makeLabel() {
  auto* label = new QLabel;
  label->setTextFormat(Qt::RichText);
  label->setWordWrap(true);
  label->setFixedWidth(labelWidth);
  label->setMinimumHeight(fieldHeight);
  return label;
}

}  // namespace

QLabel* plainLabel(const QString& text, const char* role) {
  auto* label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setText(text);
  label->setWordWrap(true);
  label->setProperty("role", role);
  return label;
}

ParameterForm::ParameterForm(Document& document, const QString& heading, Binding binding,
                             const std::function<bool(const Parameter&)>& includes)
    : document_(document), binding_(std::move(binding)) {
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins(0, 0, 0, 0);
  grid->setHorizontalSpacing(4);
  grid->setVerticalSpacing(4);
  grid->setColumnStretch(1, 1);
  if (!heading.isEmpty()) {
    grid->addWidget(plainLabel(heading, "heading"), 0, 0, 1, 3);
  }
  const Record& record = *binding_.read();
  for (std::size_t index = 0; index < record.size(); ++index) {
    const Parameter& parameter = record.table()[index];
    const bool isNoChoice = parameter.choices.size() == 1;
    if (!isNoChoice && (!includes || includes(parameter))) {
      addRow(index, heading);
    }
  }
  refresh();
  connect(&document, &Document::modelChanged, this, [this] { refresh(); });
}

void ParameterForm::addRow(std::size_t index, const QString& heading) {
  const Parameter& parameter = binding_.read()->table()[index];
  const std::size_t number = rows_.size();
  Row row{.index = index,
          .label = makeLabel(),
          .editor = FieldEditor::create(parameter, document_),
          .error = plainLabel("", "error"),
          .searchText =
              heading + toQt(" " + parameter.name + " " + parameter.label + " " + parameter.help)};
  row.editor->setObjectName(toQt(parameter.name));
  row.editor->onProposal = [this, number](const Value& value) { propose(number, value); };
  row.editor->onCancel = [this, number] {
    rows_[number].error->clear();
    refresh();
  };
  row.label->setToolTip(toolTipOf(parameter));
  row.editor->setToolTip(row.label->toolTip());

  auto* grid = static_cast<QGridLayout*>(layout());
  const int line = grid->rowCount();
  grid->addWidget(row.label, line, 0, Qt::AlignTop);
  grid->addWidget(row.editor, line, 1);
  grid->addWidget(row.error, line + 1, 0, 1, 3);
  const std::function<void()> clear = [this, number, &parameter] {
    propose(number, parameter.defaultValue);
  };
  if (parameter.kind == Parameter::Kind::Function ||
      parameter.kind == Parameter::Kind::Subroutine) {
    row.code = new CodeField(document_, binding_.isSettings ? nullptr : clear);
    grid->addWidget(row.code, line, 1);
  }
  if (binding_.isSettings) {
    row.reset = new QToolButton;
    row.reset->setObjectName("reset " + toQt(parameter.name));
    row.reset->setIcon(icon("revert"));
    row.reset->setFixedSize(22, 22);
    row.reset->setFocusPolicy(Qt::NoFocus);
    row.reset->setToolTip(tr("Reset to the default"));
    connect(row.reset, &QToolButton::clicked, this, clear);
    grid->addWidget(row.reset, line, 2);
    grid->setColumnMinimumWidth(2, 22);
  }
  rows_.push_back(row);
}

void ParameterForm::propose(std::size_t row, const Value& value) {
  const Record* record = binding_.read();
  if (record == nullptr) {
    return;
  }
  const Parameter& parameter = record->table()[rows_[row].index];
  rows_[row].error->clear();
  const std::vector<Diagnostic> errors = write(*record, parameter, value);
  if (!errors.empty()) {
    rows_[row].error->setText(asSentence(describe(errors.front())));
    if (value.is<bool>() || parameter.kind == Parameter::Kind::Reference ||
        parameter.kind == Parameter::Kind::Choice || parameter.kind == Parameter::Kind::Switches) {
      rows_[row].editor->display(rows_[row].shown);  // There is no typing to preserve.
    }
  }
  refresh();
}

// A value whose unit no longer fits would refuse the choice, and may be out of sight.
std::vector<Diagnostic> ParameterForm::write(const Record& record, const Parameter& parameter,
                                             const Value& value) {
  const QString label = tr("change %1").arg(toQt(parameter.name));
  const Parameter* misfit = findValueWithUnitBy(record, parameter);
  std::vector<Diagnostic> errors = document_.tryEdit(
      label, [&](ModelEdit& edit) { binding_.write(edit, parameter.name, value); });
  if (errors.empty() || misfit == nullptr) {
    return errors;
  }
  const Diagnostic note{
      Severity::Note, errors.front().item,
      fmt::format("its {} of {} does not fit this {}, and was cleared. Undo brings it back.",
                  misfit->name, formatValue(*misfit, record.at(misfit->name)), parameter.name)};
  errors = document_.tryEdit(label, [&](ModelEdit& edit) {
    binding_.write(edit, parameter.name, value);
    binding_.write(edit, misfit->name, misfit->defaultValue);
  });
  if (errors.empty()) {
    document_.report(note);
  }
  return errors;
}

void ParameterForm::refresh() {
  const Record* record = binding_.read();
  if (record == nullptr) {
    return;
  }
  for (Row& row : rows_) {
    const Value& value = (*record)[row.index];
    if (std::exchange(row.shown, value) != value) {
      row.error->clear();
    }
    if (row.error->text().isEmpty()) {
      row.editor->display(value);
    }
    const bool applies = record->applies(row.index);
    const bool isNeedless = binding_.isNeedless && binding_.isNeedless(*record, row.index);
    const bool isVisible = row.matchesFilter && !isNeedless && (applies || binding_.isSettings);
    row.label->setText(labelText(*record, row.index));
    row.label->setVisible(isVisible);
    row.label->setEnabled(applies);
    const bool isFile = subroutineFileIn(value) != nullptr;
    const CodeFunction* code = isFile ? nullptr : codeIn(value);
    if (code != nullptr) {
      row.code->display(*code);
    }
    if (row.code != nullptr) {
      row.code->setVisible(isVisible && code != nullptr);
    }
    row.editor->setVisible(isVisible && code == nullptr);
    row.editor->setEnabled(applies && (isFile || !value.is<FunctionPointer>()));
    row.error->setVisible(isVisible && !row.error->text().isEmpty());
    if (row.reset != nullptr) {
      row.reset->setVisible(isVisible && !record->isDefault(row.index));
    }
  }
}

int ParameterForm::filter(const QStringList& words) {
  int count = 0;
  for (Row& row : rows_) {
    row.matchesFilter = std::all_of(words.begin(), words.end(), [&](const QString& word) {
      return row.searchText.contains(word, Qt::CaseInsensitive);
    });
    count += row.matchesFilter ? 1 : 0;
  }
  refresh();
  setVisible(count > 0);
  return count;
}

}  // namespace pivotry
