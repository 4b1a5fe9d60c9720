#pragma once

#include <QPoint>
#include <deque>
#include <functional>
#include <optional>
#include <vector>

#include "monkey/dice.h"
#include "monkey/step.h"

class QMainWindow;
class QWidget;

namespace pivotry {
class Document;
class Viewport;
}  // namespace pivotry

namespace pivotry::monkey {

/// Looks at the window, and chooses what to do to it. It changes nothing itself.
class Monkey {
 public:
  Monkey(QMainWindow& window, const Document& document);

  /// Chooses an action, and returns its kind.
  QString begin(unsigned seed, int number);

  /// None once the action is over.
  std::optional<Step> nextStep();

 private:
  struct Kind {
    const char* name;
    int weight;
    std::function<void()> plan;
  };

  std::vector<Kind> kindsOfAction();

  /// Puts a plan off until the steps before it have been taken, and their outcome can be seen.
  void then(std::function<void()> plan) { plans_.push_back(std::move(plan)); }

  // In monkey_input.cpp: these add the steps of one use of the mouse or the keyboard.
  void add(Step step) { steps_.push_back(std::move(step)); }
  void addMouse(const char* verb, QPoint place, int number, Qt::KeyboardModifiers modifiers = {});
  void click(QPoint place, Qt::MouseButton button = Qt::LeftButton,
             Qt::KeyboardModifiers modifiers = {});
  void drag(QPoint from, QPoint to, Qt::MouseButton button = Qt::LeftButton,
            Qt::KeyboardModifiers modifiers = {});
  void linger(const QWidget& widget);
  void pressAnyKey();
  void fillAField(const QWidget* within);
  void workAControl(const QWidget* within);
  void chooseFromPopup(const QWidget& popup);
  Qt::KeyboardModifiers anyModifier();
  QPoint pointIn(const QWidget& widget);
  QPoint pointInView();
  QString anyWord();

  void useMenu(const QString& menu);
  void useTool();
  void moveCamera();
  void scrub();
  void moveDock();
  void usePanel(const QString& title);
  void addAnItem();
  void study();
  void answer();
  void answerFileDialog(const QWidget& widget);

  QMainWindow& window_;
  const Document& document_;
  const Viewport& viewport_;
  Dice dice_;
  std::vector<Kind> kinds_ = kindsOfAction();
  std::deque<Step> steps_;
  std::deque<std::function<void()>> plans_;
};

}  // namespace pivotry::monkey
