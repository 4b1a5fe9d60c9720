#include <QPainter>

#include "engine/editing/spot.h"
#include "render/scene/magnification.h"
#include "ui/plain_text.h"
#include "ui/tools/gesture.h"
#include "ui/viewport/marks.h"

namespace pivotry {
namespace {

// In rad/s on the clock, and in radians for each fixed step.
constexpr double briskness = 15;
constexpr double largestTurnInAStep = 0.2;

double frequencyFor(const Snapshot& snapshot) {
  const SolverSettings& settings = snapshot.system->settings.solver;
  const double pace = settings.simulateInRealtime ? settings.realtimeFactor : 1;
  return settings.controlsError()
             ? briskness / pace
             : std::min(briskness / pace, largestTurnInAStep / settings.stepSize);
}

class PullGesture : public Gesture {
 public:
  PullGesture(Stage& stage, ItemId body, const Vec3& p_BP)
      : Gesture(stage, {}),
        document_(stage.document()),
        pull_{body, p_BP, Vec3::Zero(), frequencyFor(*document_.snapshot())},
        first_W_(drawnPoint().value_or(Vec3::Zero())),
        exaggeration_W_(first_W_ - heldPoint(*document_.snapshot()).value_or(first_W_)) {}

  ~PullGesture() override { document_.solver().pull(std::nullopt); }

  void paint(QPainter& painter, const Projection& projection) const override {
    const std::optional<Vec3> held_W = drawnPoint();
    if (const std::optional<Pixel> held = held_W ? projection.pixelOf(*held_W) : std::nullopt) {
      paintGrip(painter, toQt(*held), toQt(pointer().pixel));
    }
  }

 protected:
  bool follow() override {
    const Projection projection = stage().projection();
    if (const std::optional<Vec3> target_W =
            projection.onPlane(pointer().pixel, first_W_, projection.toEye())) {
      pull_.target_W = *target_W - exaggeration_W_;
      document_.solver().pull(pull_);
    }
    return true;
  }

  QString instructions() const override {
    return QObject::tr("A spring pulls it until you let go. Pause first to pose it instead.");
  }

 private:
  std::optional<Vec3> drawnPoint() const {
    return heldPoint(*asDrawn(*document_.snapshot(), document_.system().settings.view));
  }

  std::optional<Vec3> heldPoint(const Snapshot& shown) const {
    if (shown.system->model.find(pull_.body) == nullptr) {
      return std::nullopt;
    }
    return shown.poseOf(frameNear(*shown.system, pull_.body, pull_.p_BP)) * pull_.p_BP;
  }

  Document& document_;  // It outlives the stage.
  Pull pull_;
  Vec3 first_W_;
  Vec3 exaggeration_W_;  // By how much a magnified deflection had moved the point at first.
};

}  // namespace

std::unique_ptr<Gesture> pullBody(Stage& stage, ItemId body, const Vec3& p_BP) {
  return std::make_unique<PullGesture>(stage, body, p_BP);
}

}  // namespace pivotry
