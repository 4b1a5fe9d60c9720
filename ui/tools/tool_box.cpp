#include "ui/tools/tool_box.h"

#include <QKeyEvent>
#include <QPainter>

#include "ui/plain_text.h"
#include "ui/tools/hint_bar.h"
#include "ui/tools/pick_tool.h"
#include "ui/viewport/viewport.h"

namespace pivotry {
namespace {

bool isModifier(int key) {
  return key == Qt::Key_Control || key == Qt::Key_Shift;
}

}  // namespace

ToolBox::ToolBox(Document& document, Viewport& viewport)
    : QObject(&viewport),
      stage_(document, viewport),
      hintBar_(new HintBar(stage_)),
      tool_(std::make_unique<SelectTool>(stage_, false)) {
  viewport.setInput(this);
  viewport.installEventFilter(this);
  viewport.window()->installEventFilter(this);
  connect(&viewport, &Viewport::painted, this,
          [this](QPainter& painter, const Projection& seen) { tool_->paint(painter, seen); });
  connect(&document, &Document::lendingChanged, this, &ToolBox::refresh);
  connect(&viewport, &Viewport::cameraChanged, this, &ToolBox::refresh);
  connect(&stage_, &Stage::toolChanged, this, &ToolBox::refresh);
  connect(
      &stage_, &Stage::toolFinished, this, [this] { takeSelectTool(showsGizmo_); },
      Qt::QueuedConnection);
  connect(&document, &Document::modelChanged, this, [this] {
    if (!stage_.isEditing()) {
      tool_->forget();
      refresh();
    }
  });
  connect(&document, &Document::replaced, this, [this] {
    tool_->forget();
    takeSelectTool(showsGizmo_);
  });
  // A run is for watching, so a tool that builds is put down.
  connect(&document, &Document::snapshotChanged, this, [this, wasRunning = false]() mutable {
    const bool isRunning = stage_.document().isRunning();
    if (!std::exchange(wasRunning, isRunning) && isRunning && selector() == nullptr) {
      takeSelectTool(showsGizmo_);
    }
  });
  connect(&document, &Document::pickRequested, this,
          [this](ItemId item, const std::string& parameter) {
            take({}, [&] {
              return std::make_unique<PickTool>(stage_,
                                                repickRecipe(stage_.document(), item, parameter));
            });
          });
}

void ToolBox::take(const QString& name, const std::function<std::unique_ptr<Tool>()>& make) {
  stage_.forgetWaitingActions();
  tool_->cancel();
  tool_->leave();
  isDragging_ = false;
  tool_ = make();
  if (pointer_) {
    tool_->move(*pointer_);
  }
  if (selector() == nullptr) {
    stage_.viewport().setFocus();
  }
  stage_.viewport().setCursor(selector() != nullptr ? Qt::ArrowCursor : Qt::CrossCursor);
  refresh();
  Q_EMIT taken(name);
}

void ToolBox::takeSelectTool(bool showsGizmo) {
  showsGizmo_ = showsGizmo;
  take(showsGizmo ? "gizmo" : "select",
       [&] { return std::make_unique<SelectTool>(stage_, showsGizmo); });
}

void ToolBox::transform(Motion motion) {
  takeSelectTool(showsGizmo_);
  stage_.viewport().setFocus();
  selector()->transform(motion);
}

void ToolBox::move(const Pointer& pointer) {
  pointer_ = pointer;
  tool_->move(pointer);
  refresh();
}

void ToolBox::leave() {
  if (std::exchange(pointer_, std::nullopt)) {
    tool_->leave();
    refresh();
  }
}

void ToolBox::click(const Pointer& pointer) {
  tool_->click(pointer);
  refresh();
}

void ToolBox::buttonDown(const Pointer& pointer) {
  if (selector() != nullptr) {
    selector()->noteGrip(pointer);
  }
}

void ToolBox::rightClick(const Pointer& pointer) {
  if (stepBack()) {
    return;
  }
  Document& document = stage_.document();
  const std::optional<Hit> hit = stage_.itemAt(pointer.pixel);
  if (hit && !document.isSelected(hit->item)) {
    document.select(hit->item);
  }
  document.pointAt(hit && hit->item == document.selection() ? std::optional(hit->p_W)
                                                            : std::nullopt);
  Q_EMIT menuRequested(stage_.viewport().mapToGlobal(toQt(pointer.pixel).toPoint()));
}

bool ToolBox::takeDrag(const Pointer& pressed) {
  isDragging_ = tool_->takeDrag(pressed);
  refresh();
  return isDragging_;
}

void ToolBox::endDrag(const Pointer& pointer) {
  if (std::exchange(isDragging_, false)) {
    tool_->endDrag(pointer);
    refresh();
  }
}

// First what is half done goes, and then the tool. Returns false if there was neither.
bool ToolBox::stepBack() {
  stage_.forgetWaitingActions();
  isDragging_ = false;
  if (tool_->cancel()) {
    refresh();
    return true;
  }
  if (selector() == nullptr) {
    takeSelectTool(showsGizmo_);
    return true;
  }
  return false;
}

// The window gets the keys that no panel wants.
bool ToolBox::eventFilter(QObject* /*watched*/, QEvent* event) {
  const QEvent::Type type = event->type();
  if (type != QEvent::KeyPress && type != QEvent::KeyRelease && type != QEvent::ShortcutOverride) {
    return false;
  }
  const auto& key = static_cast<const QKeyEvent&>(*event);
  if (isModifier(key.key()) && pointer_ && type != QEvent::ShortcutOverride) {
    Pointer pointer = *pointer_;
    pointer.modifiers.setFlag(key.key() == Qt::Key_Shift ? Qt::ShiftModifier : Qt::ControlModifier,
                              type == QEvent::KeyPress);
    move(pointer);
    return false;
  }
  if (type == QEvent::KeyPress && key.key() == Qt::Key_Escape) {
    if (stage_.viewport().emphasis().standIn) {
      stage_.viewport().showStandIn(nullptr);
    } else if (!stepBack()) {
      stage_.document().select({});
    }
    return true;
  }
  if (type == QEvent::KeyRelease || !tool_->wantsKey(key)) {
    return false;
  }
  event->accept();
  if (type == QEvent::KeyPress) {
    tool_->press(key);
    refresh();
  }
  return true;
}

void ToolBox::refresh() {
  hintBar_->display(tool_->hint());
  stage_.viewport().showGuides(tool_->ghosts(), tool_->plane());
}

}  // namespace pivotry
