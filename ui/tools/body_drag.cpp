#include <QPainter>

#include "engine/editing/handling.h"
#include "engine/system/strand.h"
#include "ui/plain_text.h"
#include "ui/tools/gesture.h"
#include "ui/viewport/marks.h"

namespace pivotry {
namespace {

class BodyDrag : public Gesture {
 public:
  BodyDrag(Stage& stage, const Hit& hit, const Pointer& pressed)
      : Gesture(stage, QObject::tr("drag")),
        handler_(*stage.document().snapshot()),
        normal_W_(stage.plane().normal()) {
    const SnapshotPointer drawn = stage.drawn();
    const Snapshot& shown = *drawn;
    Anchor body = shown.system->sites[hit.item.index].anchor;
    // A bar is held by its axis and a ball by its centre, so that a pull does not spin them.
    first_W_ = hit.p_W;
    if (const Strand* strand = shown.system->strandOf(hit.item)) {
      body = strand->knotNear(strand->stationNear(hit.p_W, shown.X_WN)).section;
      first_W_ = shown.poseOf(body).position;
    } else if (hit.solid != nullptr && hit.solid->kind == Solid::Kind::Capsule) {
      const Pose X_WS = shown.poseOf(hit.solid->anchor);
      first_W_ = X_WS * Vec3(0, 0, (X_WS.inverse() * hit.p_W).z());
    } else if (!shown.system->nodes[body.node].canTurn()) {
      first_W_ = shown.poseOf(body).position;
    }
    grabbed_ = {body.node, {shown.X_WN[body.node].inverse() * first_W_}};
    offset_ = stage.projection().pixelOf(first_W_).value_or(pressed.pixel) - pressed.pixel;
    now_W_ = first_W_;
  }

  void paint(QPainter& painter, const Projection& projection) const override {
    if (const std::optional<Pixel> held = projection.pixelOf(now_W_)) {
      paintGrip(painter, toQt(*held), toQt(pointer().pixel + offset_));
    }
  }

 protected:
  bool follow() override {
    const Projection projection = stage().projection();
    const Pixel wanted = pointer().pixel + offset_;
    bool hasArrived = true;
    if (handler_.isGrounded(grabbed_.node)) {
      hasArrived = handler_.pull(grabbed_, projection.rayThrough(wanted));
    } else if (const std::optional<Vec3> p_W = projection.onPlane(wanted, first_W_, normal_W_)) {
      handler_.move({grabbed_.node}, {*p_W - first_W_});
    }
    now_W_ = handler_.poses()[grabbed_.node] * grabbed_.X_NA.position;
    proposeStart(handler_.posedModel());
    return hasArrived;
  }

  std::optional<Model> finalModel() const override { return handler_.finalModel(); }

  QString instructions() const override {
    return QObject::tr(
        "It will start where you let go. To move a joint itself, select it "
        "and press G.");
  }

 private:
  Handler handler_;
  Vec3 normal_W_;
  Anchor grabbed_;
  Vec3 first_W_;
  Vec3 now_W_;
  Pixel offset_;  // From the cursor to the point that is held.
};

}  // namespace

std::unique_ptr<Gesture> dragBody(Stage& stage, const Hit& hit, const Pointer& pressed) {
  return std::make_unique<BodyDrag>(stage, hit, pressed);
}

}  // namespace pivotry
