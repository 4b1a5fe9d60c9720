#include "ui/results/accuracy_panel.h"

#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

#include "ui/display_units.h"
#include "ui/document.h"
#include "ui/forms/parameter_form.h"
#include "ui/plain_text.h"
#include "ui/plots/plots.h"
#include "ui/results/result_table.h"
#include "ui/timeline/time_field.h"
#include "ui/translation.h"

namespace pivotry {
namespace {

constexpr int millisecondsBetweenProgressChecks = 200;

QString tableRow(const QString& name, const QString& value) {
  return QString("<tr><td>%1</td><td align='right'><nobr>%2</nobr></td></tr>")
      .arg(name.toHtmlEscaped(), value);
}

QString table(const QString& rows) {
  return "<table width='100%' cellspacing='2'>" + rows + "</table>";
}

QString roughly(double value, const std::string& unit) {
  return QString("%1 %2")
      .arg(value / displayUnit(unit).inSi, 0, 'g', 2)
      .arg(prettyUnit(unit).toHtmlEscaped())
      .trimmed();
}

QString percent(double part, double whole) {
  return QString("%1%").arg(100 * part / whole, 0, 'g', 2);
}

// Where nothing moves, both the error and the turnover are round-off.
bool hasTurnover(const RunSummary& summary) {
  return summary.turnover > 1e-9 * std::abs(summary.first.potential) && summary.turnover > 1e-20;
}

QString describeBalance(const Recording& recording) {
  const RunSummary& summary = recording.summary;
  const auto change = [&](double Totals::*member) {
    return numberCell(summary.last.*member - summary.first.*member, "J", 1e-9 * summary.turnover)
               .text +
           " J";
  };
  QString rows;
  if (!recording.isStatic()) {
    const QString share = hasTurnover(summary)
                              ? " (" + percent(summary.energyError.value, summary.turnover) + ")"
                              : "";
    const auto part = [&](double work) {
      return "≈ " + numberCell(work, "J", 1e-9 * summary.turnover).text + " J";
    };
    rows = tableRow(tr("Work put in"), change(&Totals::work)) +
           tableRow(tr("– by motors"), part(summary.motorWork)) +
           tableRow(tr("– by loads"), part(summary.loadWork)) +
           tableRow(tr("Lost to damping and friction"), change(&Totals::dissipated)) +
           tableRow(tr("Gain in kinetic energy"), change(&Totals::kinetic)) +
           tableRow(tr("Gain in potential energy"), change(&Totals::potential)) +
           tableRow(tr("Most energy unaccounted for"),
                    "<b>" + roughly(summary.energyError.value, "J") + share + "</b>");
  }
  return table(rows + tableRow(tr("Widest gap in a joint"),
                               "<b>" + roughly(summary.drift.value, "m") + ", " +
                                   roughly(summary.angularDrift.value, "rad") + "</b>"));
}

QLabel* richLabel(const QString& name) {
  QLabel* label = plainLabel("", "value");
  label->setObjectName(name);
  label->setTextFormat(Qt::RichText);
  label->setAlignment(Qt::AlignTop);
  return label;
}

}  // namespace

QString accuracyInBrief(const Recording& recording) {
  const RunSummary& summary = recording.summary;
  if (recording.instants.size() < 2 || recording.isStatic()) {
    return {};
  }
  return tr("Energy error %1  ·  drift %2")
      .arg(hasTurnover(summary) ? percent(summary.energyError.value, summary.turnover)
                                : roughly(summary.energyError.value, "J"),
           roughly(summary.drift.value, "m"));
}

AccuracyPanel::AccuracyPanel(Document& document, const Plots& plots)
    : document_(document),
      plots_(plots),
      balance_(richLabel("balance")),
      comparison_(richLabel("comparison")),
      button_(new QPushButton),
      progress_(new QProgressBar),
      refresher_(*this, millisecondsBetweenProgressChecks, [this] { refresh(); }) {
  setWidgetResizable(true);
  balance_->setToolTip(
      tr("The parts of the work are summed at the output times. Edits, pulls and springs with "
         "functions can do work too. Constant gravity counts as potential energy."));
  button_->setObjectName("finerRunButton");
  button_->setFocusPolicy(Qt::NoFocus);
  auto* left = new QVBoxLayout;
  left->addWidget(plainLabel(tr("Energy balance and drift"), "strong"));
  left->addWidget(balance_, 1);
  auto* buttonRow = new QHBoxLayout;
  buttonRow->addWidget(button_);
  buttonRow->addWidget(progress_, 1);
  buttonRow->addStretch();
  auto* right = new QVBoxLayout;
  right->addLayout(buttonRow);
  right->addWidget(comparison_, 1);
  auto* page = new QWidget;
  auto* columns = new QHBoxLayout(page);
  columns->setContentsMargins(10, 6, 10, 6);
  columns->setSpacing(24);
  columns->addLayout(left, 1);
  columns->addLayout(right, 1);
  setWidget(page);

  connect(button_, &QPushButton::clicked, this,
          [this] { document_.solver().compareFiner(progress_->isHidden()); });
  connect(&document, &Document::snapshotChanged, this, [this] { refresher_.request(); });
  connect(&plots, &Plots::changed, this, [this] { refresher_.request(); });
}

void AccuracyPanel::refresh() {
  const Recording& recording = *document_.timeline().recording();
  const std::optional<Comparison>& comparison = recording.comparison;
  const bool isAtWork = comparison && !comparison->isDone;
  balance_->setText(recording.isEmpty() ? tr("Run the model to see them.")
                                        : describeBalance(recording));
  button_->setText(isAtWork ? tr("Cancel") : tr("Repeat More Finely"));
  button_->setEnabled(recording.canBeSolvedAgain() && recording.span().length() > 0);
  progress_->setVisible(isAtWork);
  progress_->setValue(isAtWork ? static_cast<int>(100 * comparison->progress) : 0);
  comparison_->setText(
      comparison && comparison->isDone
          ? describe(*comparison)
          : tr("Runs it again with shorter steps and tighter tolerances, and says how "
               "far each plotted result moves."));
}

QString AccuracyPanel::describe(const Comparison& comparison) const {
  const Recording& recording = *document_.timeline().recording();
  QString rows = tableRow(tr("Any centre of mass"), roughly(comparison.position.value, "m"));
  for (const PlotCurve& curve : plots_.curves()) {
    const std::optional<Shift> shift = shiftOf(curve, recording);
    const QString share =
        shift && shift->peak > 0 ? " (" + percent(shift->size, shift->peak) + ")" : "";
    rows +=
        tableRow(curve.name, shift ? roughly(shift->size, curve.unit) + share : tr("repeat again"));
  }
  QString text =
      tr("Up to %1 s, the finer run differs by at most:").arg(timeText(comparison.endTime));
  if (comparison.failure) {
    text = tr("The finer run failed. %1")
               .arg(asSentence(pivotry::describe(*comparison.failure)).toHtmlEscaped()) +
           "<br>" + text;
  }
  return text + table(rows);
}

}  // namespace pivotry
