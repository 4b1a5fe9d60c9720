#include "engine/study/solve_case.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/run/columns.h"
#include "engine/run/simulation.h"
#include "engine/system/compile.h"

namespace pivotry {
namespace {

constexpr double noValue = std::numeric_limits<double>::quiet_NaN();
constexpr std::size_t mostWarnings = 5;

// Measures one output as it comes. Like a plot, it takes it to be straight between output times.
class Gauge {
 public:
  explicit Gauge(double from) : from_(from) {}

  void add(double time, double value) {
    if (time >= from_) {
      if (time_ < from_) {
        value_ = std::lerp(value_, value, (from_ - time_) / (time - time_));
        time_ = from_;
      }
      if (!std::isnan(time_)) {
        addInterval(time - time_, value_, value);
      }
      addInterval(0, value, value);
    }
    time_ = time;
    value_ = value;
  }

  /// In the order of measureNames.
  std::array<double, measureNames.size()> measures() const {
    if (duration_ == 0) {
      const double only = time_ >= from_ ? value_ : noValue;
      return {value_, only, only, only, std::abs(only)};
    }
    return {value_, minimum_, maximum_, integral_ / duration_,
            std::sqrt(integralOfSquare_ / duration_)};
  }

 private:
  void addInterval(double length, double first, double last) {
    minimum_ = std::min({minimum_, first, last});
    maximum_ = std::max({maximum_, first, last});
    duration_ += length;
    integral_ += length * (first + last) / 2;
    integralOfSquare_ += length * (first * first + last * last) / 2;
  }

  double from_;
  double time_ = noValue;
  double value_ = noValue;
  double minimum_ = std::numeric_limits<double>::infinity();
  double maximum_ = -std::numeric_limits<double>::infinity();
  double duration_ = 0;
  double integral_ = 0;
  double integralOfSquare_ = 0;
};

class CaseSolver {
 public:
  CaseSolver(const Model& model, const Procedure& procedure, const CaseWatch& watch)
      : procedure_(procedure),
        watch_(watch),
        system_(compile(model)),
        simulation_(system_, procedure.analysis == CaseAnalysis::Dynamics ? Analysis::Dynamics
                                                                          : Analysis::Statics) {
    simulation_.setCheckpoint([this] { goOn(); });
  }

  CaseResult solve() {
    const bool beginsAtRest = procedure_.analysis == CaseAnalysis::DynamicsFromEquilibrium;
    if (beginsAtRest && run({})) {
      simulation_.startDynamicsHere();
    }
    run([this](double time, const Readout& readout) { sample(time, readout); });
    hear(simulation_.takeMessages());
    CaseResult result{.warnings = join(warnings_, "\n")};
    if (simulation_.failure()) {
      result.status = CaseStatus::Failed;
      result.reason = describe(*simulation_.failure());
      return result;
    }
    const std::vector<std::string>& headings = columns_.value().headings();
    result.outputs =
        std::make_shared<std::vector<std::string>>(headings.begin() + 1, headings.end());
    for (const Gauge& gauge : gauges_) {
      const std::array measures = gauge.measures();
      for (const double value : std::span(measures).first(procedure_.measureCount())) {
        result.values.push_back(std::isfinite(value) ? value + 0.0 : noValue);
      }
    }
    return result;
  }

 private:
  bool run(const std::function<void(double, const Readout&)>& onSample) {
    return !simulation_.failure() && runToEnd(simulation_, onSample, [this] { return goOn(); });
  }

  bool goOn() {
    hear(simulation_.takeMessages());
    const double endTime = system_->settings.solver.endTime;
    if (simulation_.analysis() == Analysis::Dynamics) {
      watch_(endTime > 0 ? simulation_.time() / endTime : 0);
    } else {
      watch_(procedure_.analysis == CaseAnalysis::Statics ? simulation_.loadProgress().share : 0);
    }
    return true;
  }

  // The first column is the time.
  void sample(double time, const Readout& readout) {
    if (!columns_) {
      columns_.emplace(*system_, readout, false);
      gauges_.assign(columns_->headings().size() - 1, Gauge(procedure_.measureFrom));
    }
    row_.clear();
    if (const std::optional<Diagnostic> warning = columns_->read(readout, row_)) {
      hear({*warning});
    }
    for (std::size_t index = 0; index < gauges_.size(); ++index) {
      gauges_[index].add(time, row_[index + 1]);
    }
  }

  void hear(const std::vector<Diagnostic>& messages) {
    for (const Diagnostic& message : messages) {
      if (message.severity != Severity::Warning || warnings_.size() > mostWarnings) {
        continue;
      }
      warnings_.push_back(warnings_.size() < mostWarnings ? describe(message)
                                                          : "Run this case alone to see the rest.");
    }
  }

  const Procedure& procedure_;
  const CaseWatch& watch_;
  SystemPointer system_;
  Simulation simulation_;
  std::optional<Columns> columns_;
  std::vector<Gauge> gauges_;
  std::vector<double> row_;
  std::vector<std::string> warnings_;
};

}  // namespace

CaseResult solveCase(const Model& model, const Procedure& procedure, const CaseWatch& watch) {
  try {
    return CaseSolver(model, procedure, watch).solve();
  } catch (const InputError& error) {
    return {.status = CaseStatus::Failed, .reason = error.what()};
  }
}

}  // namespace pivotry
