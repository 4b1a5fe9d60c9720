#include "ui/shell/menu_entries.h"

#include <QMenu>
#include <QMenuBar>
#include <QRegularExpression>
#include <algorithm>

namespace pivotry {
namespace {

QString plainTextOf(const QAction& action) {
  static const QRegularExpression mnemonic("&(.)");
  return action.text().replace(mnemonic, "\\1");
}

void collect(const QWidget& menu, const QStringList& menus, bool isEnabled,
             std::vector<MenuEntry>& entries) {
  for (QAction* action : menu.actions()) {
    if (action->isSeparator() || !action->isVisible()) {
      continue;
    }
    const bool isAvailable = isEnabled && action->isEnabled();
    if (QMenu* submenu = action->menu()) {
      Q_EMIT submenu->aboutToShow();  // Some menus are filled only then.
      collect(*submenu, menus + QStringList(plainTextOf(*action)), isAvailable, entries);
    } else if (!action->text().isEmpty()) {
      entries.push_back({action, plainTextOf(*action), menus, isAvailable});
    }
  }
}

enum class Fit { Whole, Start, StartsOfWords, WithinText, WithMenus, None };

Fit fitOf(const MenuEntry& entry, const QStringList& words) {
  const QString text = entry.text.toLower().remove("…");
  const QString query = words.join(' ');
  const auto hasAll = [&words](const QString& whole, const QString& prefix) {
    return std::ranges::all_of(words,
                               [&](const QString& word) { return whole.contains(prefix + word); });
  };
  if (text.startsWith(query)) {
    return text == query ? Fit::Whole : Fit::Start;
  }
  if (hasAll(text, "")) {
    return hasAll(' ' + text, " ") ? Fit::StartsOfWords : Fit::WithinText;
  }
  return hasAll(entry.menus.join(' ').toLower() + ' ' + text, "") ? Fit::WithMenus : Fit::None;
}

}  // namespace

std::vector<MenuEntry> menuEntries(const QMenuBar& bar) {
  std::vector<MenuEntry> entries;
  collect(bar, {}, true, entries);
  return entries;
}

std::vector<MenuEntry> bestMatches(std::vector<MenuEntry> entries, const QString& query) {
  const QStringList words = query.toLower().split(' ', Qt::SkipEmptyParts);
  std::erase_if(entries, [&](const MenuEntry& entry) { return fitOf(entry, words) == Fit::None; });
  std::ranges::stable_sort(entries, {}, [&](const MenuEntry& entry) {
    const Fit fit = fitOf(entry, words);
    return std::pair(!entry.isEnabled && fit != Fit::Whole, fit);
  });
  return entries;
}

}  // namespace pivotry
