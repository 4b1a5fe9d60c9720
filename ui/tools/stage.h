#pragma once

#include <QObject>
#include <deque>
#include <functional>
#include <optional>

#include "engine/editing/beam_drawing.h"
#include "render/pick/picking.h"
#include "ui/document.h"
#include "ui/viewport/view_input.h"

namespace pivotry {

class Viewport;

/// What the user has chosen below the view, for all tools.
struct ToolOptions {
  std::optional<int> planeNormal;  ///< None takes the plane that faces the eye.
  double planeOffset = 0;
  double density = 2700;
  bool addsGravity = true;
  bool addsHinges = true;
  bool picksAxis = false;
  BeamEnds beamEnds = BeamEnds::FirstClamped;
  BeamEnds cableEnds = BeamEnds::BothPinned;
  bool isCableSlack = true;
};

/// What tools work on: the document as the view shows it. It belongs to the GUI thread.
class Stage : public QObject {
  Q_OBJECT

 public:
  Stage(Document& document, Viewport& viewport);

  Document& document() const { return document_; }
  Viewport& viewport() const { return viewport_; }
  const ViewSettings& view() const { return document_.system().settings.view; }
  Projection projection() const;
  WorkPlane plane() const;
  std::optional<Hit> itemAt(const Pixel& pixel) const;

  /// The instant on show, with the poses that the picture has. There must be one.
  SnapshotPointer drawn() const;

  /// Whether the view shows the model as it is now. Edits that start from a pose need that.
  bool isCurrent() const;
  bool isAtStart() const;

  /// Resets the run. It leaves replay at once, or the next edit would go on from there.
  void goToStart();

  /// Calls `action` once `isReady`, which may be now. Actions keep their order.
  void when(std::function<bool()> isReady, std::function<void()> action);
  void forgetWaitingActions() { waiting_.clear(); }

  /// Document::propose, marked as a tool's own. Returns why it was refused, or nothing.
  QString propose(const QString& label, const Model& model, Document::Step step);
  void retract();
  bool isEditing() const { return isEditing_; }

  /// Tells the user if numbers have taken the place of formulas since `before`.
  void noteLostFormulas(const Model& before);

  ToolOptions options;

 Q_SIGNALS:
  /// A tool has something new to show, though the user has done nothing just now.
  void toolChanged();

  /// The tool in hand has done its one job.
  void toolFinished();

 private:
  struct Waiting {
    std::function<bool()> isReady;
    std::function<void()> action;
  };

  void runWhatIsReady();

  Document& document_;
  Viewport& viewport_;
  std::deque<Waiting> waiting_;
  bool isEditing_ = false;
};

}  // namespace pivotry
