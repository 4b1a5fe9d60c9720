#include "ui/tools/select_tool.h"

#include <QKeyEvent>

#include "engine/editing/transform.h"
#include "engine/system/strand.h"

namespace pivotry {
namespace {

bool extendsSelection(const Pointer& pointer) {
  return pointer.has(Qt::ShiftModifier) || pointer.has(Qt::ControlModifier);
}

}  // namespace

std::optional<Vec3> SelectTool::pivot() const {
  const Document& document = stage_.document();
  if (!document.snapshot() || document.isRunning() || document.isLent()) {
    return std::nullopt;
  }
  return pivotOf(*stage_.drawn(), document.selected());
}

std::optional<GizmoHandle> SelectTool::handleAt(const Pixel& pixel) const {
  const std::optional<Vec3> pivot_W = showsGizmo_ ? pivot() : std::nullopt;
  return pivot_W ? gizmoHandleAt(stage_.projection(), *pivot_W, pixel) : std::nullopt;
}

void SelectTool::transform(Motion motion) {
  Document& document = stage_.document();
  if (document.isRunning()) {
    document.solver().pause();
  }
  stage_.when([this] { return stage_.isCurrent() && !stage_.document().isRunning(); },
              [this, motion] {
                if (const std::optional<Vec3> pivot_W = pivot()) {
                  stage_.document().hover({});
                  gesture_ = transformSelection(stage_, motion, *pivot_W, {}, pointer_);
                  gesture_->move(pointer_);
                } else {
                  stage_.document().report(
                      {Severity::Note, "", "Select a body, a joint, a spring or a load first."});
                }
              });
}

void SelectTool::move(const Pointer& pointer) {
  pointer_ = pointer;
  if (gesture_) {
    gesture_->move(pointer);
    return;
  }
  hoveredHandle_ = handleAt(pointer.pixel);
  const std::optional<Hit> hit = hoveredHandle_ ? std::nullopt : stage_.itemAt(pointer.pixel);
  stage_.document().hover(hit ? hit->item : ItemId{});
}

void SelectTool::leave() {
  hoveredHandle_.reset();
  stage_.document().hover({});
}

void SelectTool::click(const Pointer& pointer) {
  if (gesture_) {
    finish();
    return;
  }
  Document& document = stage_.document();
  const std::optional<Hit> hit = stage_.itemAt(pointer.pixel);
  if (!extendsSelection(pointer)) {
    document.select(hit ? hit->item : ItemId{});
  } else if (hit) {
    std::vector<ItemId> items = document.selected();
    if (std::erase(items, hit->item) == 0) {
      items.push_back(hit->item);
    }
    document.selectAll(std::move(items));
  }
}

bool SelectTool::isDraggable(const Hit& hit) const {
  const Document& document = stage_.document();
  if (document.isLent()) {
    return false;
  }
  const Category category = document.model().at(hit.item).type->category;
  if (category == Category::Load) {
    return hit.isArrowTip;
  }
  const bool isMovingBody = category == Category::Body &&
                            document.system().sites[hit.item.index].anchor.node != groundNode;
  return !document.isRunning() && (isMovingBody || category == Category::Joint);
}

// A joint's glyph is a handle on its child.
std::unique_ptr<Gesture> SelectTool::gestureFor(const Pointer& pressed) {
  Document& document = stage_.document();
  if (const std::optional<GizmoHandle> handle = handleAt(pressed.pixel)) {
    return transformSelection(stage_, handle->motion, *pivot(), handle->axis, pressed);
  }
  std::optional<Hit> hit = stage_.itemAt(pressed.pixel);
  if (!hit || !isDraggable(*hit)) {
    return nullptr;
  }
  const System& system = document.system();
  const Item& item = system.model.at(hit->item);
  if (item.type->category == Category::Load) {
    document.select(item.id);
    return dragArrow(stage_, item.id, pressed);
  }
  if (item.type->category == Category::Joint) {
    const Anchor& child = system.sites[item.values.at("marker1").as<ItemId>().index].anchor;
    hit = Hit{system.nodes[child.node].body, stage_.drawn()->poseOf(child).position};
  }
  const bool canMove = hit->item && system.sites[hit->item.index].anchor.node != groundNode;
  return canMove ? dragBody(stage_, *hit, pressed) : nullptr;
}

void SelectTool::noteGrip(const Pointer& pointer) {
  grip_.reset();
  const Document& document = stage_.document();
  const SnapshotPointer& shown = document.snapshot();
  if (!document.isRunning() || document.isLent() || shown->isReplay || shown->isStatic) {
    return;
  }
  const std::optional<Hit> picked = stage_.itemAt(pointer.pixel);
  const Projection projection = stage_.projection();
  const Picker picker(*shown, stage_.view(), projection);
  const std::optional<Hit> hit = picker.bodyAt(pointer.pixel);
  if (!hit || (picked && picked->isArrowTip)) {
    return;
  }
  const Anchor& body = shown->system->sites[hit->item.index].anchor;
  const bool canTurn = shown->system->nodes[body.node].canTurn();
  if (const Strand* strand = shown->system->strandOf(hit->item)) {
    const double station = strand->stationNear(hit->p_W, picker.drawn().X_WN);
    grip_ = {hit->item, strand->knotNear(station).station * Vec3::UnitX()};
  } else if (body.node != groundNode) {
    grip_ = {hit->item, canTurn ? picker.drawn().poseOf(body).inverse() * hit->p_W : Vec3::Zero()};
  }
}

bool SelectTool::takeDrag(const Pointer& pressed) {
  if (gesture_) {
    return true;
  }
  if (extendsSelection(pressed) && !handleAt(pressed.pixel)) {
    gesture_ = dragBox(stage_, pressed);
    return true;
  }
  if (grip_) {
    gesture_ = pullBody(stage_, grip_->body, grip_->p_BP);
    return true;
  }
  // The solver may still be catching up with the last edit.
  const std::optional<Hit> hit = stage_.itemAt(pressed.pixel);
  const bool mayWait = handleAt(pressed.pixel) || (hit && isDraggable(*hit));
  if (mayWait) {
    stage_.when([this] { return stage_.isCurrent(); },
                [this, pressed] { gesture_ = gestureFor(pressed); });
  }
  return gesture_ || (mayWait && !stage_.isCurrent());
}

void SelectTool::endDrag(const Pointer& /*pointer*/) {
  stage_.forgetWaitingActions();
  if (gesture_ && gesture_->canFinish()) {
    finish();
  } else {
    cancel();
  }
}

void SelectTool::press(const QKeyEvent& key) {
  if (isEnter(key)) {
    finish();
  } else {
    gesture_->press(key);
  }
}

void SelectTool::finish() {
  if (gesture_->canFinish()) {
    std::exchange(gesture_, nullptr)->finish();
  }
}

bool SelectTool::cancel() {
  if (!gesture_) {
    return false;
  }
  std::exchange(gesture_, nullptr)->cancel();
  return true;
}

Hint SelectTool::hint() const {
  if (gesture_) {
    return gesture_->hint();
  }
  const Document& document = stage_.document();
  const bool isEmpty = document.system().nodes.size() == 1 && !document.isLent();
  return {isEmpty ? QObject::tr("Press L to draw a link, or take another tool on the right.") : ""};
}

void SelectTool::paint(QPainter& painter, const Projection& projection) const {
  if (gesture_) {
    gesture_->paint(painter, projection);
  } else if (const std::optional<Vec3> pivot_W = showsGizmo_ ? pivot() : std::nullopt) {
    paintGizmo(painter, projection, *pivot_W, hoveredHandle_);
  }
}

}  // namespace pivotry
