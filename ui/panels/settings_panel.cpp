#include "ui/panels/settings_panel.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>

#include "ui/document.h"
#include "ui/forms/parameter_form.h"
#include "ui/plain_text.h"
#include "ui/theme.h"

namespace pivotry {
namespace {

// A setting stands under the heading of the longest prefix that it has.
QString headingOf(const Parameter& parameter) {
  static const std::vector<std::pair<std::string_view, const char*>> headings = {
      {"timeIntegration.generalizedAlpha.", "Generalized-alpha"},
      {"timeIntegration.newton.", "Newton iteration"},
      {"timeIntegration.", "Time"},
      {"parallel.", "Processor"},
      {"staticSolver.", "Statics"},
      {"stepFunctions.", "Step functions"},
      {"eigenSolver.", "Eigenmodes"},
      {"solutionSettings.", "Output"},
      {"loads.", "Load arrows"},
      {"forces.", "All forces"},
      {"sensors.traces.", "Traces"},
      {"connectors.", "Joints and springs"},
      {"openGL.", "Rendering"}};
  for (const auto& [prefix, heading] : headings) {
    if (parameter.name.starts_with(prefix)) {
      return heading;
    }
  }
  return toQt(labelFromName(parameter.name.substr(0, parameter.name.find('.'))));
}

}  // namespace

SettingsPanel::SettingsPanel(Document& document, SettingsGroup group)
    : document_(document), group_(group) {
  auto* searchField = new QLineEdit;
  searchField->setObjectName("search");
  searchField->setPlaceholderText(tr("Search settings"));
  searchField->setClearButtonEnabled(true);
  searchField->addAction(icon("search"), QLineEdit::LeadingPosition);
  connect(searchField, &QLineEdit::textChanged, this,
          [this](const QString& text) { search(text); });

  auto* resetButton = new QPushButton(tr("Reset all"));
  resetButton->setToolTip(
      tr("Reset every setting in this panel to its default. It can be undone."));
  connect(resetButton, &QPushButton::clicked, this, [this] { resetAll(); });

  auto* top = new QHBoxLayout;
  top->setContentsMargins(12, 10, 12, 4);
  top->setSpacing(6);
  top->addWidget(searchField);
  top->addWidget(resetButton);

  auto* scroller = new QScrollArea;
  scroller->setWidgetResizable(true);
  scroller->setWidget(makeForms());

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(0);
  layout->addLayout(top);
  layout->addWidget(scroller);
}

QWidget* SettingsPanel::makeForms() {
  const ParameterForm::Binding binding{
      [this] { return ParameterForm::Records{&document_.model().settings(group_)}; },
      [](ModelEdit& edit, std::size_t /*record*/, const std::string& name, const Value& value) {
        edit.setSetting(name, value);
      },
      true};
  auto* page = new QWidget;
  auto* column = new QVBoxLayout(page);
  column->setContentsMargins(12, 0, 6, 12);
  QStringList headings;
  for (const Parameter& parameter : settingsTable(group_)) {
    const QString heading = headingOf(parameter);
    if (!headings.contains(heading)) {
      headings.append(heading);
      forms_.push_back(
          new ParameterForm(page, document_, heading, binding,
                            [&](const Parameter& each) { return headingOf(each) == heading; }));
      column->addWidget(forms_.back());
    }
  }
  noMatch_ = plainLabel(tr("No setting matches."), "faint");
  column->addWidget(noMatch_);
  column->addStretch();
  noMatch_->hide();
  return page;
}

void SettingsPanel::search(const QString& text) {
  int matches = 0;
  for (ParameterForm* form : forms_) {
    matches += form->filter(text.split(' ', Qt::SkipEmptyParts));
  }
  noMatch_->setVisible(matches == 0);
}

void SettingsPanel::resetAll() {
  document_.edit(tr("reset settings"), [this](ModelEdit& edit) {
    for (const Parameter& parameter : settingsTable(group_)) {
      edit.setSetting(parameter.name, parameter.defaultValue);
    }
  });
}

}  // namespace pivotry
