#pragma once

#include <QPoint>
#include <QRect>
#include <iterator>
#include <random>

namespace pivotry::monkey {

/// The generator's own numbers are the same in every library, unlike those of a distribution.
class Dice {
 public:
  /// Each action has its own numbers, so what timing changes in one does not change the next.
  void seed(unsigned seed, int action) {
    std::seed_seq sequence{seed, static_cast<unsigned>(action)};
    generator_.seed(sequence);
  }

  int between(int least, int most) {
    if (most < least) {  // As in a widget with no area.
      return least;
    }
    return least + static_cast<int>(generator_() % static_cast<unsigned>(most - least + 1));
  }

  bool oneIn(int count) { return between(1, count) == 1; }

  QPoint pointIn(const QRect& area) {
    return {between(area.left(), area.right()), between(area.top(), area.bottom())};
  }

  /// The list must not be empty.
  template <class List = std::initializer_list<const char*>>
  auto oneOf(const List& list) {
    return *std::next(std::begin(list), between(0, static_cast<int>(std::size(list)) - 1));
  }

 private:
  std::mt19937 generator_;
};

}  // namespace pivotry::monkey
