#pragma once

#include <QTimer>

#include "ui/tools/tool.h"
#include "ui/tools/typing.h"

namespace pivotry {

/// One drag, or one move that a key has begun. However long it lasts, it is one step of undo.
class Gesture {
 public:
  Gesture(Stage& stage, QString label);
  virtual ~Gesture() = default;
  Gesture(const Gesture&) = delete;
  Gesture& operator=(const Gesture&) = delete;

  void move(const Pointer& pointer);
  void press(const QKeyEvent& key);

  /// Whether what is typed can be applied.
  bool canFinish() const { return !typing_.hasValue() || problem_.isEmpty(); }
  virtual void finish();
  void cancel();

  Hint hint() const { return {instructions(), problem_}; }
  virtual void paint(QPainter& painter, const Projection& projection) const = 0;

 protected:
  /// Brings the model up to date with the pointer and the typing. Returns false if it needs another
  /// call to get there. Throws InputError.
  virtual bool follow() = 0;
  virtual QString instructions() const = 0;

  /// A better way to say the same, if there is one, for when the gesture has ended.
  virtual std::optional<Model> finalModel() const { return std::nullopt; }

  void propose(const Model& model);

  /// The same for a model whose start is the pose on show.
  void proposeStart(const Model& model);

  Stage& stage() const { return stage_; }
  const Model& firstModel() const { return firstModel_; }
  const Pointer& pointer() const { return pointer_; }
  Typing& typing() { return typing_; }
  const Typing& typing() const { return typing_; }

 private:
  void update();

  Stage& stage_;
  QString label_;
  Model firstModel_;
  Pointer pointer_;
  Typing typing_;
  QString problem_;
  QTimer catchUp_;
  bool hasStep_ = false;
};

/// During a run, a spring draws a point of the body after the cursor. It is no edit.
std::unique_ptr<Gesture> pullBody(Stage& stage, ItemId body, const Vec3& p_BP);

// The stage must be current for each of these.

/// A body follows the cursor, and takes the mechanism along.
std::unique_ptr<Gesture> dragBody(Stage& stage, const Hit& hit, const Pointer& pressed);

/// Null unless the load's arrow shows a value that is stored.
std::unique_ptr<Gesture> dragArrow(Stage& stage, ItemId load, const Pointer& pressed);

/// Adds to the selection what lies in a box.
std::unique_ptr<Gesture> dragBox(Stage& stage, const Pointer& pressed);

enum class Motion { Shift, Turn };

/// Moves or turns the selection about `pivot_W`.
std::unique_ptr<Gesture> transformSelection(Stage& stage, Motion motion, const Vec3& pivot_W,
                                            std::optional<int> axis, const Pointer& from);

}  // namespace pivotry
