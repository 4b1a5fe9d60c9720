#include "engine/import/deck/commands.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "engine/core/text.h"

namespace pivotry::deck {
namespace {

using Verb = Command::Verb;

// Each change between analyses wraps the expression in one more IF.
constexpr std::size_t longestChangedExpression = 100'000;

bool isAnalysis(const Command& command) {
  return command.verb == Verb::SolveStatics || command.verb == Verb::SolveDynamics;
}

bool isSameValue(const std::string& first, const std::string& second) {
  const std::optional<double> number = parseDeckNumber(first);
  return number ? number == parseDeckNumber(second) : toLower(first) == toLower(second);
}

class Schedule {
 public:
  Schedule(std::vector<Element>& elements, Log& log) : elements_(elements), log_(log) {
    for (std::size_t index = 0; index < elements.size(); ++index) {
      addToIndex(index);
    }
  }

  // Another static analysis would take the changes in.
  void apply(const Command& command, bool areStaticsNext) {
    if (!isAnalysis(command) && run_.statics && !run_.end && !atStatics_ && !areStaticsNext) {
      atStatics_ = elements_;
    }
    if (isAnalysis(command)) {
      analyse(command);
    } else if (command.verb == Verb::Change) {
      change(command.element);
    } else if (command.verb != Verb::Assemble) {
      for (const Id id : command.targets) {
        setActive(command.targetKind, id, command.verb == Verb::Activate);
      }
    }
  }

  const Run& run() const { return run_; }

  // Set if they have changed since.
  const std::optional<std::vector<Element>>& elementsAtStatics() const { return atStatics_; }

 private:
  void analyse(const Command& command) {
    const bool isDynamic = command.verb == Verb::SolveDynamics;
    if (!isDynamic && run_.isDynamic) {
      log_.warn(command.element.origin,
                "a static analysis after a dynamic one is left out. Solve statics by themselves.");
      return;
    }
    if (!isDynamic && !run_.statics) {
      run_.statics = command.element.origin;
    }
    if (!run_.end) {
      run_.origin = command.element.origin;
      run_.start = command.start.value_or(run_.start);
    }
    const double now = run_.end.value_or(run_.start);
    if (command.start.value_or(0) != 0 && *command.start != now) {
      log_.warn(command.element.origin,
                fmt::format("it goes on from the time {:g}, where the last analysis ends, and not "
                            "from {:g}.",
                            now, *command.start));
    }
    const double end = command.end.value_or(now + command.duration.value_or(0));
    if (!isDynamic && end <= now) {
      return;
    }
    if (end <= now) {
      throw InputError(
          fmt::format("it must end after the time {:g}, at which it starts. Give it a later end, "
                      "or a duration.",
                      now));
    }
    if (isDynamic && !run_.isDynamic && run_.end) {
      throw InputError(
          "it follows a static analysis over time, and the two cannot be one run. Remove one.");
    }
    run_.end = end;
    run_.isDynamic = isDynamic;
    takeInterval(command, end - now);
  }

  // The finest serves the whole run.
  void takeInterval(const Command& command, double duration) {
    std::optional<double> interval = command.interval;
    if (interval.value_or(0) <= 0 && command.stepCount.value_or(0) > 0) {
      interval = duration / *command.stepCount;
    }
    if (interval.value_or(0) > 0) {
      run_.interval = std::min(*interval, run_.interval.value_or(*interval));
    }
  }

  static bool isGlobal(const Origin& origin) {
    return origin.kind == "ACCGRAV" || origin.kind == "UNITS";
  }

  // A change finds gravity and the units whatever their ids are.
  static Id keyOf(const Origin& origin) { return isGlobal(origin) ? -1 : origin.id; }

  void addToIndex(std::size_t index) {
    const Origin& origin = elements_[index].origin;
    indexOf_.emplace(origin.id, index);
    if (isGlobal(origin)) {
      indexOf_.emplace(keyOf(origin), index);
    }
  }

  std::vector<Element*> elementsWithKey(Id key) {
    std::vector<Element*> found;
    for (auto [entry, end] = indexOf_.equal_range(key); entry != end; ++entry) {
      found.push_back(&elements_[entry->second]);
    }
    return found;
  }

  Element& targetOf(const Element& change) {
    for (Element* element : elementsWithKey(keyOf(change.origin))) {
      if (element->type == change.type) {
        return *element;
      }
    }
    if (!isGlobal(change.origin)) {
      log_.refuseMissing(change.origin.kind, change.origin.id);
    }
    elements_.push_back(change);
    addToIndex(elements_.size() - 1);
    elements_.back().attributes.clear();
    return elements_.back();
  }

  void change(const Element& change) {
    Element& target = targetOf(change);
    for (Element::Attribute attribute : change.attributes) {
      const std::string before = target.textOr(attribute.name, "0");
      if (run_.end && !isSameValue(before, attribute.value)) {
        attribute.value = switched(attribute, before);
      }
      target.set(std::move(attribute));
    }
  }

  std::string switched(const Element::Attribute& attribute, const std::string& before) const {
    if (!attribute.isExpression) {
      throw InputError(fmt::format(
          "it changes {} at the time {:g}, but only expressions can change between analyses. "
          "Write the change as an expression of TIME, or end the run there.",
          attribute.name, *run_.end));
    }
    if (before.size() > longestChangedExpression) {
      throw InputError(fmt::format(
          "with its earlier changes, {} has more than {} characters. Write it as a spline of TIME.",
          attribute.name, longestChangedExpression));
    }
    return fmt::format("IF(TIME - {}: {}, {}, {})", *run_.end, before, attribute.value,
                       attribute.value);
  }

  void setActive(const std::string& kind, Id id, bool isActive) {
    bool isFound = false;
    for (Element* element : elementsWithKey(id)) {
      const bool isOfKind = element->origin.kind == kind || toUpper(element->type) == kind;
      if (isOfKind && element->origin.id == id) {
        switchPeriod(element->origin, isActive);
        isFound = true;
      }
    }
    if (!isFound) {
      log_.refuseMissing(kind, id);
    }
  }

  void switchPeriod(Origin& origin, bool isActive) const {
    Period& period = origin.period;
    const double now = run_.end.value_or(-Period::always);
    if (!isActive) {
      period.until = std::min(period.until, now);
    } else if (period.isEmpty()) {
      period = {now, Period::always};
    } else if (period.until == now) {
      period.until = Period::always;
    } else if (period.until < now) {
      throw InputError(
          fmt::format("it switches {} on for a second time, but an element can act for only one "
                      "period. Give the second period an element of its own.",
                      origin.key()));
    }
  }

  std::vector<Element>& elements_;
  std::multimap<Id, std::size_t> indexOf_;
  Log& log_;
  Run run_;
  std::optional<std::vector<Element>> atStatics_;
};

}  // namespace

void fillDeck(Deck& deck, std::vector<Element> elements, std::vector<Command> commands,
              ReadElements read, Omissions& omissions, Log& log) {
  if (std::ranges::any_of(commands, isAnalysis)) {
    for (; !isAnalysis(commands.back()); commands.pop_back()) {
      if (commands.back().verb != Verb::Assemble) {
        log.warn(commands.back().element.origin,
                 "this command is left out, since no static or dynamic analysis follows it.");
      }
    }
  }
  Schedule schedule(elements, log);
  auto analysis = commands.begin();
  for (auto command = commands.begin(); command != commands.end(); ++command) {
    analysis = std::find_if(std::max(analysis, command), commands.end(), isAnalysis);
    const bool areStaticsNext = analysis != commands.end() && analysis->verb == Verb::SolveStatics;
    log.attempt(command->element.origin, [&] { schedule.apply(*command, areStaticsNext); });
  }
  deck.run = schedule.run();
  if (schedule.elementsAtStatics() && deck.run.isDynamic) {
    Deck earlier = deck;
    Omissions repeated;
    Log unheard([&log] { log.checkpoint(); });
    read(*schedule.elementsAtStatics(), earlier, repeated, unheard);
    unheard.findings().throwIfErrors();
    deck.atStatics = std::make_shared<Deck>(std::move(earlier));
  }
  read(elements, deck, omissions, log);
  omissions.report(log);
}

}  // namespace pivotry::deck
