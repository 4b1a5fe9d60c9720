#include "ui/tools/pick_tool.h"

#include <QKeyEvent>
#include <QPainter>

#include "engine/editing/handling.h"
#include "render/pick/snapping.h"
#include "ui/display_units.h"
#include "ui/plain_text.h"
#include "ui/tools/preview.h"
#include "ui/viewport/marks.h"
#include "ui/viewport/viewport.h"

namespace pivotry {
namespace {

// A shorter drag, in pixels, was meant as one click.
constexpr double shortestStroke = 15;

void paintSpot(QPainter& painter, const QPointF& point, bool isLandmark) {
  painter.setPen(QPen(isLandmark ? guideColor() : QColor(Qt::white), isLandmark ? 2 : 1.2));
  painter.setBrush(isLandmark ? QColor(255, 255, 255, 150) : guideColor());
  const double radius = isLandmark ? 6 : 3.5;
  painter.drawEllipse(point, radius, radius);
}

}  // namespace

PickTool::PickTool(Stage& stage, std::unique_ptr<Recipe> recipe)
    : stage_(stage), recipe_(std::move(recipe)) {
  if (recipe_->traits.needsStartPose && !stage.isAtStart()) {
    stage.goToStart();
  }
}

bool PickTool::isReady() const {
  return stage_.isCurrent() && (!recipe_->traits.needsStartPose || stage_.isAtStart());
}

// Once there is a spot, the plane goes through it.
WorkPlane PickTool::workPlane() const {
  WorkPlane plane = stage_.plane();
  plane.offset = spots_.empty() ? plane.offset : spots_.front().p_W[plane.normalAxis];
  return plane;
}

std::optional<WorkPlane> PickTool::plane() const {
  const bool isUsed = recipe_->traits.offers.testFlag(Offer::Plane) || !spots_.empty();
  return isUsed && !stage_.document().isRunning() ? std::optional(workPlane()) : std::nullopt;
}

Picks PickTool::picksSoFar() const {
  const ToolOptions& options = stage_.options;
  const WorkPlane plane = workPlane();
  const Vec3 down = -Vec3::Unit(stage_.view().upAxis);
  return {.spots = spots_,
          .lockedAxis = typing_.axis,
          .typedLength = typing_.hasValue() ? std::optional(typing_.scalar("m")) : std::nullopt,
          .plane = plane,
          .isSquareOn = isSquareOn(stage_.projection(), plane),
          .options = options,
          .style = {.density = options.density,
                    .gravity_W = Vec3::Zero() + (options.addsGravity ? 9.81 : 0) * down,
                    .glyphSize = stage_.view().connectorSize,
                    .R_WP = plane.axes()}};
}

// In a drawing, a first spot in empty space takes the depth of the body that the second is on.
Picks PickTool::picksWith(const Spot& next) const {
  Picks picks = picksSoFar();
  if (picks.spots.size() == 1 && !picks.spots[0].body && picks.isSquareOn) {
    picks.spots[0].p_W[picks.plane.normalAxis] = next.p_W[picks.plane.normalAxis];
  }
  picks.spots.push_back(next);
  return picks;
}

// If another body has a point at the first spot, a click on either of the two means that point.
Spot PickTool::partnerAtFirstSpot(const Spot& spot, const Pointer& pointer) const {
  const Snapshot& shown = *stage_.document().snapshot();
  const Projection projection = stage_.projection();
  const Spot& first = spots_.front();
  const std::optional<Spot> partner =
      findSpot(shown, stage_.view(), projection,
               {projection.pixelOf(first.p_W).value_or(pointer.pixel), workPlane(), first.body});
  if (!partner || !partner->body) {
    return spot;
  }
  const std::optional<Hit> hit = Picker(shown, stage_.view(), projection).bodyAt(pointer.pixel);
  const bool isOnFirst = !spot.body && hit && hit->item == first.body;
  const bool meetsAlready = (partner->p_W - first.p_W).norm() < 1e-6 * workPlane().spacing;
  return isOnFirst || (partner->body == spot.body && meetsAlready) ? *partner : spot;
}

// Throws InputError for a length that cannot be read.
std::optional<Spot> PickTool::findNextSpot(const Pointer& pointer) const {
  const Projection projection = stage_.projection();
  const SnapRequest request{pointer.pixel, workPlane(), recipe_->ignoredBody(picksSoFar()),
                            !pointer.has(Qt::ControlModifier)};
  std::optional<Spot> spot =
      findSpot(*stage_.document().snapshot(), stage_.view(), projection, request);
  if (spot && recipe_->traits.meetsAtFirst && spots_.size() == 1) {
    return partnerAtFirstSpot(*spot, pointer);
  }
  const bool isAimed = takesLength() || (recipe_->traits.pointsSomewhere && spots_.size() == 1);
  if (!isAimed) {
    return spot;
  }
  const Vec3& from_W = spots_.front().p_W;
  if (spot && recipe_->traits.pointsSomewhere && !spot->isLandmark() && request.snaps) {
    const Vec3 p_W =
        projection.onPlane(pointer.pixel, from_W, request.plane.normal()).value_or(spot->p_W);
    spot = Spot{Spot::Kind::Plane, from_W + turnedToStep(p_W - from_W, request.plane.axes())};
  }
  if (typing_.axis) {
    const Ray line{from_W, Vec3::Unit(*typing_.axis)};
    const double step = request.plane.spacing;
    const double along = projection.alongLine(pointer.pixel, line).value_or(step);
    spot = Spot{Spot::Kind::Axis, line.at(request.snaps ? step * std::round(along / step) : along)};
  }
  if (spot && typing_.hasValue()) {
    const double length = typing_.value(stage_.document().model(), "m");
    const Vec3 along_W = spot->p_W != from_W ? (spot->p_W - from_W).normalized()
                                             : request.plane.axes().col(0).eval();
    if (!(length > 0)) {
      throw InputError("a length must be positive. Point the other way instead.");
    }
    spot = Spot{Spot::Kind::Plane, from_W + length * along_W};
  }
  return spot;
}

// What is picked on a moving body holds for the pose on show, so that becomes the model's own.
PickTool::Draft PickTool::draft(const Picks& picks) const {
  const Document& document = stage_.document();
  const bool touchesBody = std::ranges::any_of(picks.spots, [&](const Spot& spot) {
    return document.system().sites.at(spot.body.index).anchor.node != groundNode;
  });
  ModelEdit edit(recipe_->traits.needsStartPose && touchesBody ? modelAsShown(*document.snapshot())
                                                               : document.model());
  Picks styled = picks;
  if (document.system().nodes.size() == 1) {  // The first body sets the scale of the looks.
    styled.style.glyphSize = fitLooksTo(edit, stage_.viewport().camera().distance() / 2);
  }
  const Recipe::Made made = recipe_->make(edit, styled);
  return {edit.result(), made};
}

void PickTool::look(bool isForced) {
  if (!pointer_ || !isReady()) {
    return;
  }
  try {
    const std::optional<Spot> last = std::exchange(next_, findNextSpot(*pointer_));
    if (!isForced && last && next_ && last->p_W == next_->p_W && last->body == next_->body) {
      return;
    }
    ghosts_.reset();
    problem_ = next_ ? "" : QObject::tr("The working plane is not in sight. Turn the view.");
    stage_.document().hover(next_ ? next_->body : ItemId{});
    if (next_) {
      const Draft drafted = draft(picksWith(*next_));
      ghosts_ =
          drafted.made.item ? ghostsOf(*stage_.document().snapshot(), drafted.model) : nullptr;
    }
  } catch (const InputError& error) {
    ghosts_.reset();
    // Right after a click the cursor is still there, which is no mistake.
    const bool hasNotLeft = !spots_.empty() && next_ && next_->p_W == spots_.back().p_W;
    const bool isOnNothing = spots_.empty() && next_ && !next_->body;
    problem_ = (hasNotLeft && !typing_.hasValue()) || isOnNothing ? "" : asSentence(error.what());
  }
}

void PickTool::move(const Pointer& pointer) {
  pointer_ = pointer;
  look(false);
}

void PickTool::leave() {
  pointer_.reset();
  next_.reset();
  ghosts_.reset();
  problem_.clear();
  stage_.document().hover({});
}

void PickTool::click(const Pointer& pointer) {
  if (recipe_->traits.needsStartPose && !stage_.isAtStart()) {
    stage_.goToStart();  // The click was aimed at another pose.
    return;
  }
  stage_.when([this] { return stage_.isCurrent(); }, [this, pointer] { take(pointer); });
}

void PickTool::take(const Pointer& pointer) {
  Document& document = stage_.document();
  try {
    const std::optional<Spot> spot = findNextSpot(pointer);
    if (!spot) {
      return;
    }
    const Picks picks = picksWith(*spot);
    const Draft drafted = draft(picks);
    if (!recipe_->isComplete(picks)) {
      spots_ = picks.spots;
      look(true);
      return;
    }
    const Model before = document.model();
    problem_ = drafted.made.item
                   ? stage_.propose(recipe_->traits.name, drafted.model, Document::Step::New)
                   : QObject::tr("There is no moving body there. Click one.");
    if (!problem_.isEmpty()) {
      return;
    }
    stage_.noteLostFormulas(before);
    forget();
    if (drafted.made.next) {
      spots_ = {*drafted.made.next};
    }
    document.select(drafted.made.item);
    if (!recipe_->traits.isRepeated) {
      Q_EMIT stage_.toolFinished();
    }
  } catch (const InputError& error) {
    problem_ = asSentence(error.what());
  }
}

// A stroke is a click at each of its ends.
bool PickTool::takeDrag(const Pointer& pressed) {
  dragStart_ = pressed.pixel;
  const bool continuesChain =
      spots_.size() == 1 && next_ && next_->p_W == spots_[0].p_W && recipe_->traits.measuresLength;
  if (!continuesChain) {
    click(pressed);
  }
  return true;
}

void PickTool::endDrag(const Pointer& pointer) {
  if ((pointer.pixel - dragStart_).norm() > shortestStroke) {
    stage_.when([this] { return isReady(); },
                [this, pointer] {
                  if (!spots_.empty()) {
                    take(pointer);
                  }
                });
  }
}

bool PickTool::wantsKey(const QKeyEvent& key) const {
  return typing_.wantsAxis(key) ||
         (takesLength() && (typing_.wantsValue(key) || (isEnter(key) && typing_.hasValue())));
}

void PickTool::press(const QKeyEvent& key) {
  if (!isEnter(key)) {
    typing_.press(key);
    look(true);
  } else if (pointer_) {
    click(*pointer_);
  }
}

bool PickTool::cancel() {
  const bool wasBusy = !spots_.empty();
  forget();
  return wasBusy;
}

void PickTool::forget() {
  spots_.clear();
  typing_ = {};
  next_.reset();
  ghosts_.reset();
  problem_.clear();
}

Hint PickTool::hint() const {
  return {recipe_->instructions(picksSoFar()), problem_, recipe_->traits.offers};
}

QString PickTool::describeNext() const {
  QStringList parts;
  if (typing_.hasValue()) {
    parts.append(typing_.text() + "▏");
  } else if (takesLength()) {
    parts.append(describeQuantity((next_->p_W - spots_[0].p_W).norm(), "m"));
  }
  if (const Item* body = stage_.document().model().find(next_->body)) {
    const bool isNamed = next_->isLandmark() || next_->kind == Spot::Kind::Axis;
    const QString place = isNamed
                              ? QObject::tr("%1 of %2").arg(nameOf(next_->kind), toQt(body->name))
                              : toQt(body->name);
    const Offers& offers = recipe_->traits.offers;
    const ToolOptions& options = stage_.options;
    const bool isHinged =
        (offers.testFlag(Offer::Hinges) && options.addsHinges) ||
        (offers.testFlag(Offer::BeamEnds) && options.beamEnds != BeamEnds::Loose) ||
        (offers.testFlag(Offer::CableEnds) && options.cableEnds != BeamEnds::Loose);
    parts.append(isHinged ? QObject::tr("joined to %1").arg(place) : place);
  } else if (spots_.empty() && recipe_->traits.offers.testFlag(Offer::Plane)) {
    for (int axis = 0; axis < 3; ++axis) {
      if (axis != workPlane().normalAxis) {
        parts.append(axisName(axis) + " " + describeQuantity(next_->p_W[axis], "m"));
      }
    }
  } else if (recipe_->traits.picksPartner && spots_.size() == 1) {
    parts.append(QObject::tr("ground"));
  }
  if (typing_.axis) {
    parts.append(QObject::tr("along %1").arg(axisName(*typing_.axis)));
  }
  return parts.join("  ·  ");
}

void PickTool::paint(QPainter& painter, const Projection& projection) const {
  const std::optional<Pixel> next = next_ ? projection.pixelOf(next_->p_W) : std::nullopt;
  if (const std::optional<Pixel> first =
          spots_.empty() ? std::nullopt : projection.pixelOf(spots_.front().p_W)) {
    if (next && recipe_->traits.pointsSomewhere) {
      paintArrow(painter, toQt(*first), toQt(*next), guideColor(), 2);
    } else if (next && !takesLength()) {
      paintGuide(painter, toQt(*first), toQt(*next), guideColor());
    }
    paintSpot(painter, toQt(*first), false);
  }
  if (next) {
    paintSpot(painter, toQt(*next), next_->isLandmark());
    if (const QString text = describeNext(); !text.isEmpty()) {
      paintTag(painter, toQt(*next), text);
    }
  }
}

}  // namespace pivotry
