#pragma once

#include <deque>
#include <string>
#include <utility>

#include "engine/model/model.h"

namespace pivotry {

/// Undo and redo, by keeping the earlier models.
class History {
 public:
  explicit History(Model first = {}) { steps_.push_back({"", std::move(first)}); }

  const Model& current() const { return steps_[position_].model; }

  /// Makes `model` current, and forgets what could be redone.
  void push(std::string label, Model model) {
    steps_.resize(position_ + 1);
    steps_.push_back({std::move(label), std::move(model)});
    ++position_;
  }

  /// Makes `model` the result of the last step, as while a slider is dragged.
  void amend(Model model) {
    steps_.resize(position_ + 1);
    steps_.back().model = std::move(model);
  }

  /// Takes the last step back for good, as when a drag is cancelled.
  void retract() {
    undo();
    steps_.resize(position_ + 1);
  }

  /// Puts `change(model)` in place of the model of every step, past and undone.
  template <class Change>
  void rewrite(const Change& change) {
    for (Step& step : steps_) {
      step.model = change(step.model);
    }
  }

  bool canUndo() const { return position_ > 0; }
  bool canRedo() const { return position_ + 1 < steps_.size(); }
  std::string undoLabel() const { return canUndo() ? steps_[position_].label : ""; }
  std::string redoLabel() const { return canRedo() ? steps_[position_ + 1].label : ""; }
  void undo() { position_ -= canUndo() ? 1 : 0; }
  void redo() { position_ += canRedo() ? 1 : 0; }

 private:
  struct Step {
    std::string label;
    Model model;
  };

  std::deque<Step> steps_;
  std::size_t position_ = 0;
};

}  // namespace pivotry
