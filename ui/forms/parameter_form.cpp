#include "ui/forms/parameter_form.h"

#include <QGridLayout>
#include <QLabel>
#include <QToolButton>

#include <fmt/core.h>

#include "engine/model/resolve.h"
#include "engine/model/subroutine.h"
#include "engine/model/value_text.h"
#include "ui/display_units.h"
#include "ui/document.h"
#include "ui/forms/code_field.h"
#include "ui/forms/entry.h"
#include "ui/forms/field_editor.h"
#include "ui/forms/row_label.h"
#include "ui/plain_text.h"
#include "ui/theme.h"

namespace pivotry {
namespace {

QString toolTipOf(const Parameter& parameter) {
  QString tip = "<p>" + toQt(parameter.help).toHtmlEscaped() + "</p><p><code>" +
                toQt(parameter.name).toHtmlEscaped() + "</code>";
  if (const std::string rule = parameter.range.describe(); !rule.empty()) {
    tip += ": " + toQt(rule);
  }
  return tip + "</p>";
}

QString shownUnit(const Record& record, std::size_t index) {
  const std::string converted = convertedUnitOf(record, index);
  return converted.empty() ? toQt(record.unitOf(index)) : prettyUnit(converted);
}

// Whether the record has a row that one field can edit together with that of the first record.
bool sharesRow(const Record& record, const Parameter& parameter) {
  const std::optional<std::size_t> row = record.find(parameter.name);
  if (!row || !FieldEditor::canShowMixed(parameter)) {
    return false;
  }
  const Parameter& own = record.table()[*row];
  return own.kind == parameter.kind && own.unit == parameter.unit &&
         own.components == parameter.components && own.choices == parameter.choices &&
         own.variables == parameter.variables;
}

// Most records of a selection have the table of the first, and need no search.
std::size_t rowIn(const Record& record, const Record& first, const Parameter& parameter) {
  return &record.table() == &first.table() ? &parameter - first.table().data()
                                           : record.rowOf(parameter.name);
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

}  // namespace

QLabel* plainLabel(const QString& text, const char* role) {
  auto* label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setText(text);
  label->setWordWrap(true);
  label->setProperty("role", role);
  return label;
}

bool ParameterForm::Row::hasError() const {
  return error != nullptr && !error->text().isEmpty();
}

ParameterForm::ParameterForm(QWidget* parent, Document& document, const QString& heading,
                             Binding binding, const RowFilter& includes)
    : QWidget(parent),
      document_(document),
      heading_(heading),
      binding_(std::move(binding)),
      grid_(new QGridLayout(this)),
      refresher_(*this, [this] { refresh(); }) {
  grid_->setContentsMargins(0, 0, 0, 0);
  grid_->setSpacing(4);
  grid_->setColumnStretch(1, 1);
  grid_->setColumnMinimumWidth(2, binding_.isSettings ? 22 : 0);
  if (!heading.isEmpty()) {
    grid_->addWidget(plainLabel(heading, "heading"), 0, 0, 1, 3);
  }
  const Records records = binding_.read();
  for (const Parameter& parameter : records.front()->table()) {
    const bool isNoChoice = parameter.choices.size() == 1;
    const auto hasIt = [&](const Record* other) { return sharesRow(*other, parameter); };
    if (!isNoChoice && (!includes || includes(parameter)) &&
        std::all_of(records.begin() + 1, records.end(), hasIt)) {
      rows_.push_back({.parameter = &parameter, .line = 1 + 2 * static_cast<int>(rows_.size())});
    }
  }
  refresh();
  connect(&document, &Document::modelChanged, &refresher_, &Refresher::request);
  connect(&document, &Document::replaced, this, [this] { forgetRefusedEntries(); });
}

void ParameterForm::makeWidgets(Row& row) {
  const Parameter& parameter = *row.parameter;
  row.label = new RowLabel;
  row.editor = FieldEditor::create(parameter, document_);
  row.editor->setObjectName(toQt(parameter.name));
  row.editor->onProposal = [this, &row](const Value& value) { propose(row, value); };
  row.editor->onCancel = [this, &row] { showError(row, {}); };
  row.editor->findRecord = [this] {
    const Records records = binding_.read();
    return records.empty() ? nullptr : records.front();
  };
  row.label->setToolTip(toolTipOf(parameter));
  row.editor->setToolTip(row.label->toolTip());

  if (binding_.isSettings) {
    addButton(row, "revert", "reset", tr("Reset to the default"), [this, &row] { reset(row); });
  } else if (const auto pick = binding_.pickerFor ? binding_.pickerFor(parameter) : nullptr) {
    addButton(row, "pick", "pick", tr("Pick its place in the view"), pick);
  }
  grid_->addWidget(row.label, row.line, 0, Qt::AlignTop);
  grid_->addWidget(row.editor, row.line, 1, 1, row.button != nullptr ? 1 : 2);
}

void ParameterForm::addButton(Row& row, const char* picture, const QString& name,
                              const QString& toolTip, const std::function<void()>& run) {
  row.button = new QToolButton;
  row.button->setObjectName(name + " " + toQt(row.parameter->name));
  row.button->setIcon(icon(picture));
  row.button->setFixedSize(22, 22);
  row.button->setFocusPolicy(Qt::NoFocus);
  row.button->setToolTip(toolTip);
  row.button->setAccessibleName(toolTip);
  connect(row.button, &QToolButton::clicked, this, run);
  grid_->addWidget(row.button, row.line, 2);
}

void ParameterForm::propose(Row& row, const Value& typed) {
  const Records records = binding_.read();
  if (records.empty()) {
    return;
  }
  const std::vector<Diagnostic> errors = write(records, row, typed);
  using Kind = Parameter::Kind;
  const Kind kind = row.parameter->kind;
  if (!errors.empty() && (kind == Kind::Flag || kind == Kind::Reference || kind == Kind::Choice ||
                          kind == Kind::Switches)) {
    showValue(row, records);  // There is no typing to preserve.
  }
  showError(row, errors);
}

void ParameterForm::reset(Row& row) {
  const Parameter& parameter = *row.parameter;
  showError(row, document_.tryEdit(tr("reset %1").arg(toQt(parameter.name)), [&](ModelEdit& edit) {
    for (std::size_t index = 0; index < row.stored.size(); ++index) {
      binding_.write(edit, index, parameter.name, parameter.defaultValue);
    }
  }));
}

// With none, the field goes back to the model's value.
void ParameterForm::showError(Row& row, const std::vector<Diagnostic>& errors) {
  if (row.error == nullptr && !errors.empty()) {
    row.error = plainLabel("", "error");
    grid_->addWidget(row.error, row.line + 1, 0, 1, 3);
  }
  if (row.error != nullptr) {
    row.error->setText(errors.empty() ? "" : asSentence(describe(errors.front())));
  }
  if (errors.empty()) {
    row.shownUnit.reset();  // So that the row is shown anew.
  }
  refresh();
}

void ParameterForm::forgetRefusedEntries() {
  for (Row& row : rows_) {
    if (row.hasError()) {
      row.error->clear();
      row.shownUnit.reset();
    }
  }
}

// A value whose unit no longer fits would refuse the choice, and may be out of sight.
std::vector<Diagnostic> ParameterForm::write(const Records& records, const Row& row,
                                             const Value& typed) {
  const Parameter& parameter = *row.parameter;
  const QString label = tr("change %1").arg(toQt(parameter.name));
  const Value shown = row.shown.value_or(Value());
  const auto writeAll = [&](ModelEdit& edit) {
    for (std::size_t index = 0; index < records.size(); ++index) {
      const Record& record = *records[index];
      binding_.write(edit, index, parameter.name,
                     valueFromEntry(record, record.rowOf(parameter.name), shown, typed, edit));
    }
  };
  std::vector<Diagnostic> errors = document_.tryEdit(label, writeAll);
  if (errors.empty()) {
    return errors;
  }
  const Parameter* misfit = findValueWithUnitBy(*records.front(), parameter);
  if (misfit == nullptr || records.size() > 1) {
    return errors;
  }
  const std::string value =
      misfit->hasRows() ? "" : " of " + formatValue(*misfit, records.front()->at(misfit->name));
  const Diagnostic note{
      Severity::Note, errors.front().item,
      fmt::format("its {}{} does not fit this {}, and was cleared. Undo brings it back.",
                  misfit->name, value, parameter.name)};
  errors = document_.tryEdit(label, [&](ModelEdit& edit) {
    writeAll(edit);
    binding_.write(edit, 0, misfit->name, misfit->defaultValue);
  });
  if (errors.empty()) {
    document_.report(note);
  }
  return errors;
}

void ParameterForm::refresh() {
  const Records records = binding_.read();
  if (records.empty()) {
    return;
  }
  const auto countMade = [this] {
    return std::ranges::count_if(rows_, [](const Row& row) { return row.editor != nullptr; });
  };
  const auto madeBefore = countMade();
  for (Row& row : rows_) {
    refreshRow(row, records);
  }
  if (isVisible() && countMade() > madeBefore) {
    restoreTabOrder();
  }
}

void ParameterForm::refreshRow(Row& row, const Records& records) {
  const Record& first = *records.front();
  const std::size_t index = rowIn(first, first, *row.parameter);
  bool applies = true;
  bool hasChanged = false;
  row.stored.resize(records.size());
  for (std::size_t each = 0; each < records.size() && (applies || binding_.isSettings); ++each) {
    const Record& record = *records[each];
    const std::size_t own = rowIn(record, first, *row.parameter);
    applies = record.applies(own) &&
              (row.parameter->unitChooser.empty() || record.unitOf(own) == first.unitOf(index));
    if (row.stored[each] != record[own]) {
      row.stored[each] = record[own];
      hasChanged = true;
    }
  }
  const bool isNeedless = binding_.isNeedless && binding_.isNeedless(first, index);
  const bool isShown = row.matchesFilter && !isNeedless && (applies || binding_.isSettings);
  if (row.editor == nullptr && !isShown) {
    return;
  }
  if (row.editor == nullptr) {
    makeWidgets(row);
  }
  if (hasChanged && row.error != nullptr) {
    row.error->clear();
  }

  const std::optional unit = isShown ? std::optional(shownUnit(first, index)) : std::nullopt;
  const bool isStale = std::exchange(row.shownUnit, unit) != unit;
  if (isShown && isStale) {
    row.label->display(toQt(row.parameter->label), *unit);
  }
  if (isShown && !row.hasError()) {
    // These show more than their values: another item's name, or whether a file is there.
    const Parameter::Kind kind = row.parameter->kind;
    if (hasChanged || isStale || kind == Parameter::Kind::Reference ||
        kind == Parameter::Kind::References || kind == Parameter::Kind::File ||
        kind == Parameter::Kind::Subroutine) {
      showValue(row, records);
    }
    showResults(row, first);
  }
  showWidgets(row, isShown, applies, first.isDefault(index));
}

void ParameterForm::showWidgets(Row& row, bool isShown, bool applies, bool isDefault) {
  row.label->setVisible(isShown);
  row.label->setEnabled(applies);
  const Value value = row.shown && row.shown->is<FunctionPointer>() ? *row.shown : Value();
  const bool isFile = subroutineFileIn(value) != nullptr;
  const CodeFunction* code = isFile ? nullptr : codeIn(value);
  if (code != nullptr && row.code == nullptr) {
    const std::function<void()> remove = [this, &row] { reset(row); };
    row.code = new CodeField(document_, binding_.isSettings ? nullptr : remove);
    grid_->addWidget(row.code, row.line, 1);
  }
  if (code != nullptr) {
    row.code->display(*code);
  }
  if (row.code != nullptr) {
    row.code->setVisible(isShown && code != nullptr);
  }
  row.editor->isRefused = row.hasError();
  row.editor->setVisible(isShown && code == nullptr);
  row.editor->setEnabled(applies && (isFile || !value.is<FunctionPointer>()));
  if (row.error != nullptr) {
    row.error->setVisible(isShown && row.hasError());
  }
  if (row.button != nullptr) {
    row.button->setVisible(isShown && !(binding_.isSettings && isDefault));
  }
}

void ParameterForm::showValue(Row& row, const Records& records) {
  const Record& first = *records.front();
  row.shown = entryOf(first, rowIn(first, first, *row.parameter));
  for (std::size_t each = 1; each < records.size() && row.shown; ++each) {
    if (row.stored[each] != row.stored[each - 1]) {
      const Record& record = *records[each];
      row.shown = commonEntry(*row.parameter, *row.shown,
                              entryOf(record, rowIn(record, first, *row.parameter)));
    }
  }
  if (row.shown) {
    row.editor->display(*row.shown);
  } else {
    row.editor->displayMixed();
  }
}

void ParameterForm::showResults(const Row& row, const Record& record) {
  using Kind = Parameter::Kind;
  const Kind kind = row.parameter->kind;
  if (kind != Kind::Number && kind != Kind::Integer && kind != Kind::Vector) {
    return;
  }
  const std::string unit = record.unitOf(rowIn(record, record, *row.parameter));
  std::optional<Constants> constants;
  QStringList results;
  for (const Scalar& entry : row.shown->as<Scalars>()) {
    results.append(QString());
    if (entry.isExpression() && entry != mixedEntry()) {
      if (!constants) {
        constants = resolveParameters(document_.model().parameters());
      }
      const double value = Expression::parse(entry.text(), *constants).evaluate();
      results.back() = "= " + describeResult(value, unit);
    }
  }
  row.editor->displayResults(results);
}

// A row that is made late would otherwise come last.
void ParameterForm::restoreTabOrder() {
  QWidget* previous = nullptr;
  for (const Row& row : rows_) {
    for (QWidget* field :
         row.editor != nullptr ? row.editor->findChildren<QWidget*>() : QList<QWidget*>()) {
      if ((field->focusPolicy() & Qt::TabFocus) != 0 && field->window() == window()) {
        if (previous != nullptr) {
          setTabOrder(previous, field);
        }
        previous = field;
      }
    }
  }
}

int ParameterForm::filter(const QStringList& words) {
  int count = 0;
  for (Row& row : rows_) {
    const Parameter& parameter = *row.parameter;
    const QString text =
        heading_ + toQt(" " + parameter.name + " " + parameter.label + " " + parameter.help);
    row.matchesFilter = std::ranges::all_of(
        words, [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
    count += row.matchesFilter ? 1 : 0;
  }
  refresh();
  setVisible(count > 0);
  return count;
}

}  // namespace pivotry
