#include "ui/scripting/script_banner.h"

#include <QEvent>
#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QStyle>

#include "ui/document.h"
#include "ui/scripting/script_session.h"

namespace pivotry {
namespace {

constexpr int millisecondsBetweenUpdates = 120;
constexpr int distanceFromEdge = 14;

QString describe(Activity activity, const QString& subject) {
  switch (activity) {
    case Activity::Solving: return QObject::tr("%1 is solving").arg(subject);
    case Activity::Paused: return QObject::tr("%1 is paused").arg(subject);
    case Activity::Waiting: return QObject::tr("%1 is waiting").arg(subject);
    case Activity::Replaying: return QObject::tr("Replaying the solution");
    default: return QObject::tr("%1 is running").arg(subject);
  }
}

QPushButton* makeButton(const QString& name, const QString& text) {
  auto* button = new QPushButton(text);
  button->setObjectName(name);
  button->setFocusPolicy(Qt::NoFocus);
  return button;
}

}  // namespace

ScriptBanner::ScriptBanner(Document& document, ScriptSession& session, QWidget& view)
    : QFrame(&view),
      document_(document),
      session_(session),
      text_(new QLabel),
      proceed_(makeButton("proceed", {})) {
  setObjectName("scriptBanner");
  setAttribute(Qt::WA_NoMousePropagation);
  QPushButton* stop = makeButton("stopScript", tr("Stop"));
  stop->setToolTip(tr("Interrupt Python here, as Ctrl-C would"));
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(14, 7, 8, 7);
  row->addWidget(text_);
  row->addSpacing(8);
  row->addWidget(proceed_);
  row->addWidget(stop);

  connect(proceed_, &QPushButton::clicked, this,
          [this] { session_.request(ScriptRequest::Proceed); });
  connect(stop, &QPushButton::clicked, this, [this] { session_.interrupt(); });
  pause_.setSingleShot(true);
  pause_.callOnTimeout(this, [this] { refresh(); });
  connect(&session, &ScriptSession::activityChanged, this, [this] {
    if (!pause_.isActive()) {
      pause_.start(millisecondsBetweenUpdates);
    }
  });
  view.installEventFilter(this);
  hide();
}

bool ScriptBanner::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() == QEvent::Resize) {
    place();
  }
  return false;
}

void ScriptBanner::refresh() {
  const Activity activity = session_.activity();
  const bool isInSolve = activity == Activity::Solving || activity == Activity::Paused;
  const bool isStuck = session_.isFunctionStuck();
  const QString subject = document_.isLent() ? tr("The script") : tr("The command");
  text_->setText(isStuck ? tr("A Python function has not returned") : describe(activity, subject));
  proceed_->setVisible(!isStuck && activity != Activity::Running);
  proceed_->setText(isInSolve ? tr("End Solve") : tr("Continue"));
  proceed_->setToolTip(isInSolve ? tr("End this solve, and let the script go on")
                                 : tr("Let the script go on"));
  proceed_->setProperty("isExpected", !isInSolve);
  style()->polish(proceed_);
  setVisible(isStuck || session_.drivesView());
  place();
}

void ScriptBanner::place() {
  adjustSize();
  move((parentWidget()->width() - width()) / 2,
       parentWidget()->height() - height() - distanceFromEdge);
}

}  // namespace pivotry
