#include "ui/results/free_body_panel.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>

#include "engine/system/free_body.h"
#include "render/scene/force_arrows.h"
#include "ui/display_units.h"
#include "ui/document.h"
#include "ui/forms/parameter_form.h"
#include "ui/plain_text.h"
#include "ui/results/result_table.h"
#include "ui/timeline/time_field.h"

namespace pivotry {
namespace {

constexpr int millisecondsBetweenUpdates = 100;

QColor swatchOf(ArrowKind kind, const ViewSettings& view) {
  const Color color = colorOf(kind, view.loads.color);
  return QColor::fromRgbF(color.red, color.green, color.blue);
}

std::vector<ResultCell> cellsOf(const Vec6& load_W, const std::bitset<6>& isOpen, double roundOff,
                                double length) {
  std::vector<ResultCell> cells = {numberCell(load_W.head<3>().norm(), "N", roundOff)};
  for (int index = 0; index < 6; ++index) {
    ResultCell& cell =
        cells.emplace_back(index < 3 ? numberCell(load_W[index], "N", roundOff)
                                     : numberCell(load_W[index], "N*m", roundOff * length));
    if (isOpen[index]) {
      cell.text += "*";
      cell.isCaution = true;
      cell.toolTip = QObject::tr("Indeterminate: redundant joints share this load.");
    }
  }
  return cells;
}

std::vector<ResultRow> rowsOf(const Snapshot& snapshot, const ViewSettings& view) {
  const System& system = *snapshot.system;
  const FreeBody free = freeBodyOf(system, snapshot.readout, view.forces.freeBody);
  double size = system.appearance.typicalForce;
  for (const AppliedLoad& load : free.loads) {
    size = std::max(size, load.force_W.norm());
  }
  const double roundOff = 1e-9 * size;
  std::vector<ResultRow> rows;
  rows.reserve(free.loads.size());
  for (const AppliedLoad& load : free.loads) {
    rows.push_back({toQt(nameOf(load, system)),
                    cellsOf(free.aboutCentre(load), load.isIndeterminate, roundOff, system.length),
                    load.item, swatchOf(arrowKindOf(load.kind), view)});
  }
  rows.push_back({QObject::tr("Sum"),
                  cellsOf(free.sum_W, {}, roundOff, system.length),
                  {},
                  Qt::transparent,
                  true});
  rows.push_back({QObject::tr("Inertia: m·a and dH/dt"),
                  cellsOf(free.inertia_W, {}, roundOff, system.length),
                  {},
                  swatchOf(ArrowKind::Inertia, view),
                  true});
  rows.push_back({QObject::tr("Difference"),
                  cellsOf(free.sum_W - free.inertia_W, {}, 0, 0),
                  {},
                  Qt::transparent});
  return rows;
}

}  // namespace

FreeBodyPanel::FreeBodyPanel(Document& document)
    : document_(document),
      bodies_(new QComboBox),
      caption_(plainLabel("", "faint")),
      table_(new ResultTable(document, "freeBody")),
      listRefresher_(*this, [this] { listBodies(); }),
      refresher_(*this, millisecondsBetweenUpdates, [this] { refresh(); }) {
  bodies_->setObjectName("freeBodyChoice");
  bodies_->setFocusPolicy(Qt::NoFocus);
  bodies_->setFixedWidth(170);
  auto* top = new QHBoxLayout;
  top->setContentsMargins(8, 3, 8, 3);
  top->setSpacing(10);
  top->addWidget(bodies_);
  top->addWidget(caption_, 1);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(0);
  column->addLayout(top);
  column->addWidget(table_);

  connect(bodies_, &QComboBox::activated, this, [this] {
    const std::string name = bodies_->currentData().toString().toStdString();
    document_.edit(tr("choose the free body"),
                   [&](ModelEdit& edit) { edit.setSetting("forces.freeBody", name); });
  });
  connect(&document, &Document::modelChanged, this, [this] {
    listRefresher_.request();
    refresher_.requestNow();
  });
  connect(&document, &Document::snapshotChanged, this, [this] { refresher_.request(); });
}

void FreeBodyPanel::listBodies() {
  bodies_->clear();
  bodies_->addItem(tr("No free body"), QString());
  for (const Item* body : document_.model().items(Category::Body)) {
    bodies_->addItem(toQt(body->name), toQt(body->name));
    if (body->id == document_.system().settings.view.forces.freeBody) {
      bodies_->setCurrentIndex(bodies_->count() - 1);
    }
  }
}

void FreeBodyPanel::refresh() {
  const SnapshotPointer& snapshot = document_.snapshot();
  const ViewSettings& view = document_.system().settings.view;
  const bool hasBody = snapshot && snapshot->system->model.find(view.forces.freeBody) != nullptr;
  table_->setContents(
      {tr("Acting on it"), tr("Force"), tr("Fx"), tr("Fy"), tr("Fz"), tr("Mx"), tr("My"), tr("Mz")},
      hasBody ? rowsOf(*snapshot, view) : std::vector<ResultRow>());
  caption_->setText(
      hasBody ? tr("At %1 s, in %2 and %3 and world axes. Moments are about the centre of mass.")
                    .arg(timeText(snapshot->time), prettyUnit("N"), prettyUnit("N*m"))
              : tr("Choose a body to see it alone, with every force on it."));
}

}  // namespace pivotry
