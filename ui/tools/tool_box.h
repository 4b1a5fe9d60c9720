#pragma once

#include <QObject>
#include <functional>
#include <memory>

#include "ui/tools/select_tool.h"

namespace pivotry {

class HintBar;

/// Holds the tool in hand, gives it the view's mouse and keys, and shows what it has to say.
class ToolBox : public QObject, public ViewInput {
  Q_OBJECT

 public:
  /// It lives as long as the viewport.
  ToolBox(Document& document, Viewport& viewport);

  Stage& stage() { return stage_; }

  /// Puts down the tool in hand, and takes back what that had half done.
  void take(const QString& name, const std::function<std::unique_ptr<Tool>()>& make);
  void takeSelectTool(bool showsGizmo);
  void transform(Motion motion);

  void move(const Pointer& pointer) override;
  void leave() override;
  void buttonDown(const Pointer& pointer) override;
  void click(const Pointer& pointer) override;
  void rightClick(const Pointer& pointer) override;
  bool takeDrag(const Pointer& pressed) override;
  void endDrag(const Pointer& pointer) override;
  bool wantsEveryClick() const override { return selector() == nullptr || selector()->isBusy(); }

 Q_SIGNALS:
  void taken(const QString& name);
  void menuRequested(const QPoint& positionOnScreen);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  SelectTool* selector() const { return dynamic_cast<SelectTool*>(tool_.get()); }
  bool stepBack();
  void refresh();

  Stage stage_;
  HintBar* hintBar_;
  std::unique_ptr<Tool> tool_;
  std::optional<Pointer> pointer_;  // While it is over the view.
  bool showsGizmo_ = false;
  bool isDragging_ = false;  // With the tool in hand.
};

}  // namespace pivotry
