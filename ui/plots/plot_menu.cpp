#include "ui/plots/plot_menu.h"

#include <QMenu>

#include "ui/document.h"
#include "ui/plain_text.h"
#include "ui/plots/plots.h"

namespace pivotry {
namespace {

// More curves than this could not be told apart.
constexpr std::size_t mostItemsAtOnce = 16;

// With several items selected, an entry plots the output of each that has it.
void addOutput(QMenu& menu, const Output& output, const std::vector<ItemId>& items,
               const Document& document, Plots& plots) {
  const auto addEntry = [&](QMenu& parent, const QString& text,
                            const std::vector<int>& components) {
    parent.addAction(
        text, &plots,
        [&document, &plots, items, components, name = output.name, size = output.size] {
          for (const ItemId item : items) {
            const std::optional<Output> own = findOutput(document.system(), {item, name});
            for (const int component : own && own->size == size ? components : std::vector<int>()) {
              plots.add({item, name}, component);
            }
          }
        });
  };
  const QString label = toQt(labelFromName(output.name));
  if (output.size == 1) {
    addEntry(menu, label, {0});
    return;
  }
  QMenu& parts = *menu.addMenu(label);
  std::vector<int> all;
  for (int component = 0; component < output.size; ++component) {
    addEntry(parts, asCaption(toQt(output.component(component).name)), {component});
    all.push_back(component);
  }
  parts.addSeparator();
  if (output.components.empty() && output.name != "Rotation") {
    addEntry(parts, QObject::tr("Magnitude"), {magnitude});
  }
  addEntry(parts, QObject::tr("All"), all);
}

void fill(QMenu& menu, const Document& document, Plots& plots) {
  qDeleteAll(menu.findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
  menu.clear();
  const std::vector<ItemId> items = document.selected().size() <= mostItemsAtOnce
                                        ? document.selected()
                                        : std::vector{document.selection()};
  for (const Output& output :
       items.empty() ? std::vector<Output>() : outputsOf(document.system(), items.back())) {
    addOutput(menu, output, items, document, plots);
  }
  QMenu* ofModel = &menu;
  if (!menu.isEmpty()) {
    menu.addSeparator();
    ofModel = menu.addMenu(QObject::tr("Whole Model"));
  }
  for (const Output& output : outputsOfModel()) {
    addOutput(*ofModel, output, {ItemId()}, document, plots);
  }
}

}  // namespace

void offerOutputs(QMenu& menu, const Document& document, Plots& plots) {
  QObject::connect(&menu, &QMenu::aboutToShow, &plots, [&] { fill(menu, document, plots); });
}

}  // namespace pivotry
