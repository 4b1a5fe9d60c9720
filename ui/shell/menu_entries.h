#pragma once

#include <QAction>
#include <QPointer>
#include <QStringList>
#include <vector>

class QMenuBar;

namespace pivotry {

/// A command as the user finds it in the menus. Its texts have no marks of mnemonics.
struct MenuEntry {
  QPointer<QAction> action;
  QString text;
  QStringList menus;  ///< From the menu bar inwards.
  bool isEnabled = false;
};

/// All that the menus would show if they were opened now, in their order.
std::vector<MenuEntry> menuEntries(const QMenuBar& bar);

/// The entries whose text or menus have every word of `query`, the best first. Those that are
/// disabled come last, unless the query is their whole text: Enter must not then run another.
std::vector<MenuEntry> bestMatches(std::vector<MenuEntry> entries, const QString& query);

}  // namespace pivotry
