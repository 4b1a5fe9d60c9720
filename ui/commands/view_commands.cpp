#include <QMenu>
#include <QToolBar>
#include <QToolButton>
#include <tuple>
#include <vector>

#include "ui/commands/commands.h"
#include "ui/theme.h"
#include "ui/translation.h"
#include "ui/viewport/viewport.h"

namespace pivotry {

void addViewCommands(QMenu& menu, QToolBar& toolBar, Viewport& viewport) {
  toolBar.addAction(addCommand(menu, "fit", tr("Fit"), {tr("F")}, [&] { viewport.fit(); }));

  const std::vector<std::tuple<const char*, const char*, StandardView>> views = {
      {"Front", "1", StandardView::Front},
      {"Back", "Ctrl+1", StandardView::Back},
      {"Right", "3", StandardView::Right},
      {"Left", "Ctrl+3", StandardView::Left},
      {"Top", "7", StandardView::Top},
      {"Bottom", "Ctrl+7", StandardView::Bottom},
      {"Isometric", "0", StandardView::Isometric}};
  QMenu* directions = menu.addMenu(icon("views"), tr("Look From"));
  for (const auto& [name, key, view] : views) {
    addCommand(*directions, name, tr(name), {tr(key)},
               [&viewport, view = view] { viewport.lookFrom(view); });
  }
  directions->menuAction()->setToolTip(tr("Look from a side (1, 3, 7, 0)"));
  toolBar.addAction(directions->menuAction());
  static_cast<QToolButton*>(toolBar.widgetForAction(directions->menuAction()))
      ->setPopupMode(QToolButton::InstantPopup);

  QAction* orthographic = addCommand(menu, "orthographic", tr("Orthographic"), {tr("5")}, [&] {
    viewport.setOrthographic(!viewport.camera().isOrthographic());
  });
  orthographic->setCheckable(true);
  orthographic->setIconVisibleInMenu(false);
  toolBar.addAction(orthographic);
  QObject::connect(&viewport, &Viewport::cameraChanged, orthographic, [orthographic, &viewport] {
    orthographic->setChecked(viewport.camera().isOrthographic());
  });
}

}  // namespace pivotry
