#pragma once

#include "ui/tools/tool.h"

namespace pivotry {

/// Gives a motor to the joint that is clicked.
class MotorTool : public Tool {
 public:
  explicit MotorTool(Stage& stage) : stage_(stage) {}

  void move(const Pointer& pointer) override { stage_.document().hover(jointAt(pointer.pixel)); }
  void leave() override { stage_.document().hover({}); }
  void click(const Pointer& pointer) override;
  Hint hint() const override;

 private:
  ItemId jointAt(const Pixel& pixel) const;

  Stage& stage_;
};

}  // namespace pivotry
