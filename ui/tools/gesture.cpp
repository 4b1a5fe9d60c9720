#include "ui/tools/gesture.h"

#include "ui/plain_text.h"

namespace pivotry {

Gesture::Gesture(Stage& stage, QString label)
    : stage_(stage), label_(std::move(label)), firstModel_(stage.document().model()) {
  catchUp_.setSingleShot(true);
  catchUp_.setInterval(10);
  catchUp_.callOnTimeout([this] {
    update();
    Q_EMIT stage_.toolChanged();
  });
}

void Gesture::move(const Pointer& pointer) {
  pointer_ = pointer;
  update();
}

void Gesture::press(const QKeyEvent& key) {
  typing_.press(key);
  update();
}

void Gesture::update() {
  problem_.clear();
  catchUp_.stop();
  try {
    if (!follow()) {
      catchUp_.start();
    }
  } catch (const InputError& error) {
    problem_ = asSentence(error.what());
  }
}

void Gesture::propose(const Model& model) {
  const std::uint64_t before = stage_.document().model().revision();
  problem_ = stage_.propose(label_, model, hasStep_ ? Document::Step::Same : Document::Step::New);
  hasStep_ = hasStep_ || stage_.document().model().revision() != before;
}

void Gesture::proposeStart(const Model& model) {
  if (!hasStep_ && !stage_.isAtStart()) {
    stage_.goToStart();
  }
  propose(model);
}

void Gesture::finish() {
  if (const std::optional<Model> model = hasStep_ ? finalModel() : std::nullopt) {
    propose(*model);
  }
  if (scopeOfChange(firstModel_, stage_.document().model()) == EditScope::None) {
    cancel();
  } else {
    stage_.noteLostFormulas(firstModel_);
  }
}

void Gesture::cancel() {
  if (std::exchange(hasStep_, false)) {
    stage_.retract();
  }
}

}  // namespace pivotry
