#include "ui/timeline/timeline_bar.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QToolButton>

#include "ui/commands/commands.h"
#include "ui/document.h"
#include "ui/forms/parameter_form.h"
#include "ui/theme.h"
#include "ui/timeline/scrubber.h"
#include "ui/timeline/time_field.h"

namespace pivotry {

TimelineBar::TimelineBar(Document& document) : document_(document), timeline_(document.timeline()) {
  setObjectName("timelineBar");
}

void TimelineBar::makeCommands(QMenu& menu) {
  play_ = addCommand(menu, "replay", tr("Replay"), {tr("Shift+Space")},
                     [this] { timeline_.setPlaying(!timeline_.isPlaying()); });
  loop_ = addCommand(menu, "loop", tr("Loop the Replay"), {},
                     [this] { timeline_.setLooping(!timeline_.isLooping()); });
  loop_->setCheckable(true);
  loop_->setIconVisibleInMenu(false);
  start_ = addCommand(menu, "firstInstant", tr("First Instant"), {tr("Alt+Home")},
                      [this] { timeline_.seek(timeline_.rangeOrAll().from); });
  back_ = addCommand(menu, "previousInstant", tr("Previous Instant"), {tr("Alt+Left")},
                     [this] { timeline_.stepBy(-1); });
  forward_ = addCommand(menu, "nextInstant", tr("Next Instant"), {tr("Alt+Right")},
                        [this] { timeline_.stepBy(1); });
  live_ =
      addCommand(menu, "live", tr("Back to Live"), {tr("Alt+End")}, [this] { timeline_.goLive(); });
  goOn_ = addCommand(menu, "goOnFromHere", tr("Run On from This Instant"), {},
                     [this] { document_.runOnFromReplay(); });
  forget_ = addCommand(menu, "forgetGhost", tr("Forget the Earlier Run"), {},
                       [this] { document_.solver().forgetGhost(); });
}

QComboBox* TimelineBar::makeSpeedList() {
  auto* list = new QComboBox;
  list->setObjectName("replaySpeed");
  list->setToolTip(tr("The speed of replay"));
  list->setFocusPolicy(Qt::NoFocus);
  list->setFixedWidth(70);
  for (const double speed : {0.01, 0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 20.0}) {
    list->addItem(QString("%1×").arg(speed), speed);
  }
  connect(list, &QComboBox::activated, this,
          [this, list] { timeline_.setSpeed(list->currentData().toDouble()); });
  return list;
}

void TimelineBar::addCommandsTo(QMenu& menu) {
  makeCommands(menu);
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(6, 2, 6, 2);
  row->setSpacing(2);
  const auto addButton = [&](QAction* action) {
    auto* button = new QToolButton;
    button->setObjectName(action->objectName() + "Button");
    button->setDefaultAction(action);
    button->setFocusPolicy(Qt::NoFocus);
    button->setIconSize({18, 18});
    row->addWidget(button);
    return button;
  };
  for (QAction* action : {back_, play_, forward_}) {
    addButton(action);
  }
  row->addWidget(new Scrubber(timeline_), 1);
  thinning_ = plainLabel("", "caution");
  thinning_->setObjectName("thinning");
  thinning_->setWordWrap(false);
  thinning_->setToolTip(
      tr("The recording is at its memory limit, and keeps only so many of the "
         "output times. The limit is in the Solver panel."));
  row->addWidget(thinning_);
  ghostButton_ = addButton(forget_);
  time_ = new TimeField(document_, "time", [this](std::optional<double> time) {
    if (time) {
      timeline_.seekExactly(*time);
    }
  });
  time_->setToolTip(tr("The time on show, in seconds. Type any other, such as 7/12."));
  // The keys then work the view again.
  connect(
      time_, &QLineEdit::returnPressed, this,
      [this] {
        if (!time_->isModified()) {
          parentWidget()->setFocus();
        }
      },
      Qt::QueuedConnection);
  row->addWidget(time_);
  row->addWidget(plainLabel(tr("s"), "faint"));
  row->addSpacing(4);
  speed_ = makeSpeedList();
  row->addWidget(speed_);
  addButton(loop_);
  live_->setIconText(tr("Live"));
  addButton(live_)->setToolButtonStyle(Qt::ToolButtonTextOnly);

  connect(&timeline_, &Timeline::changed, this, [this] { refresh(); });
  refresh();
}

void TimelineBar::refresh() {
  const Recording& recording = *timeline_.recording();
  for (QAction* action : {back_, play_, forward_, start_}) {
    action->setEnabled(recording.instants.size() > 1);
  }
  if (const QString text = timeline_.isPlaying() ? tr("Stop the Replay") : tr("Replay");
      text != play_->text()) {
    play_->setText(text);
    play_->setIcon(icon(timeline_.isPlaying() ? "stopReplay" : "replay"));
  }
  loop_->setChecked(timeline_.isLooping());
  live_->setEnabled(timeline_.isReplaying());
  goOn_->setEnabled(timeline_.canGoOnFromHere());
  forget_->setEnabled(recording.ghost != nullptr);
  ghostButton_->setVisible(recording.ghost != nullptr);
  thinning_->setText(tr("1 in %1").arg(recording.stride));
  thinning_->setVisible(recording.stride > 1);
  const bool isMoving = !timeline_.isReplaying() && document_.isRunning();
  time_->display(isMoving ? std::round(1e3 * timeline_.time()) / 1e3 : timeline_.time());
  speed_->setPlaceholderText(QString("%1×").arg(timeline_.speed(), 0, 'g', 2));
  speed_->setCurrentIndex(speed_->findData(timeline_.speed()));
}

}  // namespace pivotry
