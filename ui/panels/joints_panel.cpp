#include "ui/panels/joints_panel.h"

#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QToolButton>
#include <map>

#include "ui/commands/joint_commands.h"
#include "ui/display_units.h"
#include "ui/document.h"
#include "ui/forms/parameter_form.h"
#include "ui/panels/joint_slider.h"
#include "ui/plain_text.h"

namespace pivotry {
namespace {

constexpr int millisecondsBetweenSliderUpdates = 50;

// Widgets for thousands of joints would hold the window up, so they come in batches.
constexpr std::size_t jointsInABatch = 30;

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

QWidget* makeRowForAllJoints(Document& document) {
  auto* row = new QWidget;
  auto* layout = new QHBoxLayout(row);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(2);
  layout->addWidget(plainLabel(QObject::tr("All joints"), "faint"), 1);
  auto* commands = new QMenu(row);
  addJointCommands(*commands, document);
  for (QAction* action : commands->actions()) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setObjectName(action->objectName());
    button->setProperty("role", "panel");
    button->setFocusPolicy(Qt::NoFocus);
    layout->addWidget(button);
  }
  return row;
}

// One of its own buttons may be the caller.
void discard(QWidget& row) {
  row.parentWidget()->layout()->removeWidget(&row);
  row.hide();
  row.deleteLater();
}

}  // namespace

JointsPanel::JointsPanel(Document& document)
    : document_(document),
      mostListed_(jointsInABatch),
      column_(new QVBoxLayout),
      allJoints_(makeRowForAllJoints(document)),
      noJoints_(plainLabel(tr("No joint of this model has a coordinate."), "faint")),
      more_(new QPushButton),
      refresher_(*this, [this] {
        listJoints();
        refresh();
      }) {
  setObjectName("joints");
  setWidgetResizable(true);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  auto* page = new QWidget;
  page->setLayout(column_);
  column_->setContentsMargins(10, 4, 10, 8);
  column_->setSpacing(6);
  column_->addWidget(allJoints_);
  column_->addWidget(noJoints_);
  column_->addWidget(more_);
  column_->addStretch();
  setWidget(page);

  connect(more_, &QPushButton::clicked, this, [this] {
    mostListed_ *= 2;
    refresher_.request();
  });
  pause_.setSingleShot(true);
  pause_.callOnTimeout(&refresher_, &Refresher::request);
  connect(&document, &Document::replaced, this, [this] {
    mostListed_ = jointsInABatch;
    for (const Row& row : std::exchange(rows_, {})) {  // Another model uses the same ids.
      discard(*row.widget);
    }
  });
  connect(&document, &Document::modelChanged, &refresher_, &Refresher::request);
  connect(&document, &Document::snapshotChanged, this, [this] {
    if (isAwaitingSnapshot_) {
      refresher_.request();
    } else if (!pause_.isActive()) {
      pause_.start(millisecondsBetweenSliderUpdates);
    }
  });
  listJoints();
}

// The rows of joints that are as they were are kept.
void JointsPanel::listJoints() {
  const System& system = document_.system();
  const std::size_t count = std::min(mostListed_, system.joints.size());
  std::map<std::uint32_t, Row> former;
  for (Row& row : std::exchange(rows_, {})) {
    former.emplace(row.joint.index, std::move(row));
  }
  std::vector<int> newPlaces;
  for (const Joint& joint : std::span(system.joints).first(count)) {
    const auto kept = former.find(joint.item.index);
    if (kept != former.end() && kept->second.name == system.nameOf(joint.item) &&
        std::ssize(kept->second.sliders) == joint.size()) {
      rows_.push_back(std::move(former.extract(kept).mapped()));
    } else {
      newPlaces.push_back(static_cast<int>(rows_.size()));
      rows_.push_back(makeRow(joint.item, joint.size()));
    }
  }
  for (const auto& [index, row] : former) {
    discard(*row.widget);
  }
  for (const int place : newPlaces) {
    column_->insertWidget(column_->indexOf(allJoints_) + 1 + place, rows_[place].widget);
    rows_[place].widget->show();
  }
  allJoints_->setVisible(rows_.size() > 1);
  noJoints_->setVisible(rows_.empty());
  more_->setVisible(count < system.joints.size());
  more_->setText(tr("Show more (%1 left)").arg(system.joints.size() - count));
}

JointsPanel::Row JointsPanel::makeRow(ItemId joint, int size) {
  Row row{joint, document_.system().nameOf(joint), new QWidget, plainLabel("", "faint")};
  const QString name = toQt(row.name);
  QToolButton* title = row.title = new QToolButton;
  title->setToolTip("<p>" + tr("Select %1").arg(name.toHtmlEscaped()) + "</p>");
  title->setProperty("role", "joint");
  title->setFocusPolicy(Qt::NoFocus);
  connect(title, &QToolButton::clicked, this, [this, joint] { document_.select(joint); });

  row.status->setWordWrap(false);
  row.status->setToolTip(tr("Its control or its mode, and the effort of its motor or its hold"));
  row.status->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  row.status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  auto* heading = new QHBoxLayout;
  heading->addWidget(title);
  heading->addWidget(row.status, 1);
  auto* column = new QVBoxLayout(row.widget);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(0);
  column->addLayout(heading);
  for (int index = 0; index < size; ++index) {
    row.sliders.push_back(new JointSlider(document_, joint, index));
    column->addWidget(row.sliders.back());
  }
  fitTitle(row);
  return row;
}

// The room that is left for an effort is fixed, so that the name stays put while that changes.
void JointsPanel::fitTitle(const Row& row) const {
  const int besideName = row.status->text().contains(u'·') ? 150 : 75;
  const int room = std::max(viewport()->width() - besideName, 110);
  const QString text = row.title->fontMetrics().elidedText(toQt(row.name), Qt::ElideMiddle, room);
  row.title->setText(asCaption(text));
}

void JointsPanel::resizeEvent(QResizeEvent* event) {
  QScrollArea::resizeEvent(event);
  for (const Row& row : rows_) {
    fitTitle(row);
  }
}

void JointsPanel::refresh() {
  const SnapshotPointer snapshot = document_.snapshot();
  isAwaitingSnapshot_ = !snapshot || document_.lagsBehind(*snapshot);
  if (isAwaitingSnapshot_) {
    return;
  }
  for (const Row& row : rows_) {
    const bool isThere = std::ranges::all_of(
        row.sliders, [&](const JointSlider* slider) { return slider->isIn(*snapshot->system); });
    row.widget->setEnabled(isThere);
    if (!isThere) {  // The instant is from before it was added.
      continue;
    }
    row.status->setText(statusOf(*snapshot, row.joint));
    fitTitle(row);
    for (JointSlider* slider : row.sliders) {
      slider->display(*snapshot);
    }
  }
}

}  // namespace pivotry
