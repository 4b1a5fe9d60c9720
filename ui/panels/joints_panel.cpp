#include "ui/panels/joints_panel.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

#include "ui/display_units.h"
#include "ui/document.h"
#include "ui/forms/parameter_form.h"
#include "ui/panels/joint_slider.h"
#include "ui/theme.h"

namespace pivotry {
namespace {

constexpr int millisecondsBetweenUpdates = 50;

// Widgets for thousands of joints would hold the window up, so they come in batches.
constexpr std::size_t jointsInABatch = 60;

QString statusOf(const Snapshot& snapshot, ItemId item) {
  const System& system = *snapshot.system;
  const Record& values = system.model.at(item).values;
  const bool isDynamic = values.at("mode") == Value("dynamic");
  QString status = toQt(values.at(isDynamic ? "control" : "mode").as<std::string>());
  const Joint& joint = system.joints[system.sites[item.index].joint];
  if (joint.size() == 1 && status != "free") {
    status += "  ·  " + describeQuantity(snapshot.readout.efforts[joint.effort].drive[0],
                                         joint.freedoms[0].effortUnit());
  }
  return status;
}

}  // namespace

JointsPanel::JointsPanel(Document& document) : document_(document), mostListed_(jointsInABatch) {
  setObjectName("joints");
  setWidgetResizable(true);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  pause_.setSingleShot(true);
  pause_.callOnTimeout(this, [this] { refresh(); });
  connect(&document, &Document::replaced, this, [this] {
    mostListed_ = jointsInABatch;
    rebuild();
  });
  connect(&document, &Document::modelChanged, this, [this] {
    if (outline() != outline_) {
      rebuild();
    }
  });
  connect(&document, &Document::snapshotChanged, this, [this] {
    if (!pause_.isActive()) {
      pause_.start(millisecondsBetweenUpdates);
    }
  });
  rebuild();
}

void JointsPanel::showEvent(QShowEvent* event) {
  QScrollArea::showEvent(event);
  refresh();
}

JointsPanel::Outline JointsPanel::outline() const {
  const System& system = document_.system();
  const std::size_t count = std::min(mostListed_, system.joints.size());
  Outline joints;
  for (const Joint& joint : std::span(system.joints).first(count)) {
    joints.emplace_back(joint.item, system.nameOf(joint.item), joint.size());
  }
  joints.emplace_back(ItemId{}, "", system.joints.size() - count);
  return joints;
}

void JointsPanel::rebuild() {
  outline_ = outline();
  rows_.clear();
  if (QWidget* old = takeWidget()) {
    old->setParent(this);  // It must not outlive the document.
    old->deleteLater();    // One of its buttons may be the caller.
  }
  auto* page = new QWidget;
  auto* column = new QVBoxLayout(page);
  column->setContentsMargins(10, 0, 10, 8);
  column->setSpacing(0);
  for (const auto& [joint, name, size] : std::span(outline_).first(outline_.size() - 1)) {
    addRow(*page, joint, toQt(name), size);
  }
  if (rows_.empty()) {
    column->addWidget(plainLabel(tr("No joint of this model has a coordinate."), "faint"));
  }
  if (const int unlisted = std::get<int>(outline_.back()); unlisted > 0) {
    auto* more = new QPushButton(tr("Show more (%1 left)").arg(unlisted));
    connect(more, &QPushButton::clicked, this, [this] {
      mostListed_ *= 2;
      rebuild();
    });
    column->addSpacing(8);
    column->addWidget(more);
  }
  column->addStretch();
  setWidget(page);
  refresh();
}

void JointsPanel::addRow(QWidget& page, ItemId joint, const QString& name, int size) {
  auto* column = static_cast<QVBoxLayout*>(page.layout());
  auto* title = new QToolButton;
  title->setText(title->fontMetrics().elidedText(name, Qt::ElideMiddle, 110).replace('&', "&&"));
  title->setToolTip("<p>" + tr("Select %1").arg(name.toHtmlEscaped()) + "</p>");
  title->setProperty("role", "joint");
  title->setFocusPolicy(Qt::NoFocus);
  connect(title, &QToolButton::clicked, this, [this, joint] { document_.select(joint); });

  Row& row = rows_.emplace_back(Row{joint, plainLabel("", "faint")});
  row.status->setWordWrap(false);
  row.status->setToolTip(tr("Its control or its mode, and the effort of its motor or its hold"));
  row.status->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  row.status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  auto* heading = new QHBoxLayout;
  heading->addWidget(title);
  heading->addWidget(row.status, 1);
  column->addSpacing(rows_.size() > 1 ? 6 : 0);
  column->addLayout(heading);
  for (int index = 0; index < size; ++index) {
    row.sliders.push_back(new JointSlider(document_, joint, index));
    column->addWidget(row.sliders.back());
  }
}

void JointsPanel::refresh() {
  const SnapshotPointer snapshot = document_.snapshot();
  if (!isVisible() || !snapshot || !document_.isCurrent(*snapshot)) {
    return;  // A newer one is on its way.
  }
  for (const Row& row : rows_) {
    row.status->setText(statusOf(*snapshot, row.joint));
    for (JointSlider* slider : row.sliders) {
      slider->display(*snapshot);
    }
  }
}

}  // namespace pivotry
