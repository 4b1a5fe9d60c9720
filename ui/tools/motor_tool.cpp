#include "ui/tools/motor_tool.h"

#include "engine/editing/attach.h"

namespace pivotry {

// A joint may be hidden in its bodies, so the nearest counts if none is seen there.
ItemId MotorTool::jointAt(const Pixel& pixel) const {
  const Document& document = stage_.document();
  const auto takesMotor = [&](ItemId id) {
    const Item* item = document.model().find(id);
    return item != nullptr && item->type->has(Feature::Axis);
  };
  if (const std::optional<Hit> hit = stage_.itemAt(pixel); hit && takesMotor(hit->item)) {
    return hit->item;
  }
  ItemId nearest;
  double reach = 20;
  const SnapshotPointer& shown = document.snapshot();
  for (const Joint& joint : shown ? std::span(shown->system->joints) : std::span<const Joint>()) {
    const std::optional<Pixel> seen =
        stage_.projection().pixelOf(shown->readout.kinematics.point(joint.second).p_WM);
    if (seen && (*seen - pixel).norm() < reach && takesMotor(joint.item)) {
      reach = (*seen - pixel).norm();
      nearest = joint.item;
    }
  }
  return nearest;
}

void MotorTool::click(const Pointer& pointer) {
  Document& document = stage_.document();
  const ItemId joint = jointAt(pointer.pixel);
  const auto add = [&](ModelEdit& edit) { addMotor(edit, joint, document.system().length); };
  if (joint && document.edit(QObject::tr("add motor"), add)) {
    document.select(joint);
    Q_EMIT stage_.toolFinished();
  }
}

Hint MotorTool::hint() const {
  return {QObject::tr("Motor: click a hinge, a slider or a screw. The inspector has its speed.")};
}

}  // namespace pivotry
