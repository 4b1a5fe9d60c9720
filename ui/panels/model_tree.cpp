#include "ui/panels/model_tree.h"

#include <QContextMenuEvent>
#include <QHeaderView>
#include <QLineEdit>
#include <QMenu>
#include <QPainter>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>
#include <map>
#include <ranges>

#include "engine/editing/renaming.h"
#include "engine/editing/visibility.h"
#include "ui/document.h"
#include "ui/forms/refresher.h"
#include "ui/plain_text.h"
#include "ui/theme.h"

namespace pivotry {
namespace {

constexpr int itemIndexRole = Qt::UserRole;

// A longer group starts closed.
constexpr int longestOpenGroup = 30;

struct Group {
  Category category;
  const char* title;
  bool startsOpen;
  std::string_view onlyType = {};  // If set, it takes that type out of its category's group.
  const char* icon = nullptr;
};

constexpr std::array<Group, 10> groups = {
    {{Category::Body, "Bodies", true},
     {Category::Joint, "Joints", true},
     {Category::Coupler, "Couplers", true},
     {Category::Connector, "Springs", true},
     {Category::Load, "Loads", true},
     {Category::Sensor, "Sensors", true},
     {Category::Coupler, "Splines", true, "Spline", "plot"},
     {Category::Coupler, "Start velocities", false, "StartVelocity", "run"},
     {Category::Marker, "Markers", false},
     {Category::Node, "Nodes", false}}};

std::size_t indexOf(Category category) {
  return static_cast<std::size_t>(category);
}

// Its place in `groups`. A shape has none.
std::size_t groupOf(const ItemType& type) {
  const auto* own = std::ranges::find(groups, type.name, &Group::onlyType);
  return (own != groups.end() ? own : std::ranges::find(groups, type.category, &Group::category)) -
         groups.begin();
}

ItemId idOf(const QTreeWidgetItem* row) {
  return {row != nullptr ? row->data(0, itemIndexRole).toUInt() : 0};
}

// The body that a shape's row stands under.
ItemId parentOf(const Item& item) {
  return isA(item, Category::Shape) ? item.references().front() : ItemId{};
}

// Rows are in the order of their ids, so that undoing a deletion puts one back where it was.
int placeOf(ItemId id, const QTreeWidgetItem& parent) {
  int first = 0;
  for (int last = parent.childCount(); first < last;) {
    const int middle = (first + last) / 2;
    if (idOf(parent.child(middle)).index < id.index) {
      first = middle + 1;
    } else {
      last = middle;
    }
  }
  return first;
}

// A new name goes to the document, and comes back from there if it is accepted. The second column
// is worked out as it is drawn: the size of a group, or the number that a load's arrow carries.
class RowDelegate : public QStyledItemDelegate {
 public:
  RowDelegate(Document& document, QObject* parent)
      : QStyledItemDelegate(parent), document_(document) {}

  QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option,
                        const QModelIndex& index) const override {
    return index.column() == 0 ? QStyledItemDelegate::createEditor(parent, option, index) : nullptr;
  }

  void setModelData(QWidget* editor, QAbstractItemModel* /*rows*/,
                    const QModelIndex& index) const override {
    auto& field = static_cast<QLineEdit&>(*editor);
    const std::string name = field.text().trimmed().toStdString();
    const ItemId item{index.data(itemIndexRole).toUInt()};
    // A field that nobody has typed in may still hold the name of an earlier model's item.
    if (field.isModified() && document_.model().find(item) != nullptr) {
      field.setModified(false);
      document_.edit(tr("rename"), [&](ModelEdit& edit) { renameWithParts(edit, item, name); });
    }
  }

 protected:
  void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
    QStyledItemDelegate::initStyleOption(option, index);
    if (index.column() == 0) {
      return;
    }
    const QModelIndex first = index.siblingAtColumn(0);
    const Item* item = document_.model().find(ItemId{first.data(itemIndexRole).toUInt()});
    if (item != nullptr && isA(*item, Category::Load)) {
      option->text = QString("L%1").arg(index.row());
    } else if (item == nullptr && index.row() > 0) {
      option->text = QString::number(index.model()->rowCount(first));
    }
    option->features |= QStyleOptionViewItem::HasDisplay;
    option->displayAlignment = Qt::AlignRight | Qt::AlignVCenter;
    option->palette.setColor(QPalette::Text, themeColor(Ink::Faint));
  }

 private:
  Document& document_;
};

}  // namespace

ModelTree::ModelTree(Document& document) : document_(document) {
  setObjectName("tree");
  setColumnCount(2);
  setHeaderHidden(true);
  setUniformRowHeights(true);
  setIndentation(14);
  setSelectionMode(ExtendedSelection);
  setEditTriggers(DoubleClicked);
  setItemDelegate(new RowDelegate(document, this));
  setMouseTracking(true);
  header()->setStretchLastSection(false);
  header()->setSectionResizeMode(0, QHeaderView::Stretch);
  header()->resizeSection(1, 42);

  connect(this, &QTreeWidget::itemSelectionChanged, this, [this] { shareSelection(); });
  connect(&document, &Document::selectionChanged, this, [this] {
    if (!isSyncing_) {
      showSelection();
      scrollToSelection();
    }
  });
  connect(&document, &Document::hoverChanged, this, [this] { viewport()->update(); });
  connect(&document, &Document::replaced, this, [this] {
    startOver();
    scrollToTop();
  });
  connect(&document, &Document::saved, this, [this] { rows_[0]->setText(0, document_.title()); });
  connect(&document, &Document::modelChanged, this, [this] { followModel(); });
  connect(&document, &Document::snapshotChanged, this, [this] {
    if (document_.snapshot()->cautions != cautions_) {
      showCautions();
    }
  });
  startOver();
}

bool ModelTree::beginRenaming() {
  if (!isInSight(*this)) {
    return false;
  }
  scrollToSelection();
  activateWindow();
  editItem(rowOf(document_.selection()));
  return true;
}

QTreeWidgetItem* ModelTree::rowOf(ItemId item) const {
  return item.index < rows_.size() ? rows_[item.index] : nullptr;
}

void ModelTree::startOver() {
  const QScopedValueRollback syncing(isSyncing_, true);
  clear();
  shown_ = {};
  headings_.assign(groups.size(), nullptr);
  cautioned_.clear();
  for (std::size_t index = 0; index < icons_.size(); ++index) {
    icons_.at(index) = icon(nameOf(static_cast<Category>(index)));
  }
  beamIcon_ = icon("beam");
  rows_ = {new QTreeWidgetItem(this, {document_.title()})};
  rows_[0]->setIcon(0, icon("pivotry"));
  rows_[0]->setToolTip(0, tr("The model's description, energy and momentum"));
  followModel();
  showSelection();
}

// Models share the items that did not change, so comparing them is quick.
void ModelTree::followModel() {
  const Model before = std::exchange(shown_, document_.model());
  std::vector<ItemId> gone;
  std::vector<ItemId> come;
  std::vector<const Item*> changed;
  for (ItemId id{1}; id.index < std::max(before.idLimit(), shown_.idLimit()); ++id.index) {
    const Item* old = before.find(id);
    const Item* now = shown_.find(id);
    if (old == now) {
      continue;
    }
    if (old != nullptr && now != nullptr && old->type == now->type &&
        parentOf(*old) == parentOf(*now)) {
      if (old->name != now->name || pivotry::isHidden(*old) != pivotry::isHidden(*now)) {
        changed.push_back(now);
      }
      continue;
    }
    if (old != nullptr) {
      gone.push_back(id);
    }
    if (now != nullptr) {
      come.push_back(id);
    }
  }
  if (gone.empty() && come.empty() && changed.empty()) {
    return;
  }
  const QScopedValueRollback syncing(isSyncing_, true);
  rows_.resize(std::max(rows_.size(), shown_.idLimit()));
  removeRows(gone);
  addRows(come);
  for (const Item* item : changed) {
    dress(*item);
  }
  finishHeadings();
  showCautions();
  if (!gone.empty() || !come.empty()) {
    showSelection();
  }
}

void ModelTree::removeRows(const std::vector<ItemId>& items) {
  if (items.empty()) {
    return;
  }
  selectionModel()->clear();     // Qt would otherwise move the current row on, and scroll to it.
  scheduleDelayedItemsLayout();  // Once for them all.
  for (const ItemId id : std::views::reverse(items)) {
    if (QTreeWidgetItem* row = std::exchange(rows_[id.index], nullptr)) {
      for (int child = 0; child < row->childCount(); ++child) {
        rows_[idOf(row->child(child)).index] = nullptr;
      }
      delete row->parent()->takeChild(placeOf(id, *row->parent()));
    }
  }
}

// Shapes come last. A body that has changed its type has lost the rows of its own.
void ModelTree::addRows(const std::vector<ItemId>& items) {
  if (items.empty()) {
    return;
  }
  scheduleDelayedItemsLayout();
  const auto add = [this](const Item& item, QTreeWidgetItem& parent) {
    QTreeWidgetItem* row = rows_[item.id.index] = new QTreeWidgetItem;
    row->setData(0, itemIndexRole, item.id.index);
    row->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsEditable);
    dress(item);
    parent.insertChild(placeOf(item.id, parent), row);
  };
  for (const ItemId id : items) {
    if (const Item& item = shown_.at(id); !isA(item, Category::Shape)) {
      add(item, headingOf(*item.type));
    }
  }
  for (const Item* shape : shown_.items(Category::Shape)) {
    if (rowOf(shape->id) == nullptr) {
      add(*shape, *rowOf(parentOf(*shape)));
    }
  }
}

// A new one is put into the tree only once it is filled.
QTreeWidgetItem& ModelTree::headingOf(const ItemType& type) {
  QTreeWidgetItem*& heading = headings_.at(groupOf(type));
  if (heading == nullptr) {
    heading = new QTreeWidgetItem({groups.at(groupOf(type)).title});
    heading->setFlags(Qt::ItemIsEnabled);
    QFont bold = font();
    bold.setWeight(QFont::DemiBold);
    heading->setFont(0, bold);
  }
  return *heading;
}

void ModelTree::finishHeadings() {
  int place = 1;
  for (std::size_t index = 0; index < groups.size(); ++index) {
    const Group& group = groups.at(index);
    QTreeWidgetItem*& heading = headings_.at(index);
    if (heading != nullptr && heading->childCount() == 0) {
      delete std::exchange(heading, nullptr);
    }
    if (heading != nullptr && heading->treeWidget() == nullptr) {
      insertTopLevelItem(place, heading);
      heading->setExpanded(group.startsOpen && heading->childCount() <= longestOpenGroup);
    }
    place += heading != nullptr ? 1 : 0;
  }
}

void ModelTree::dress(const Item& item) {
  QTreeWidgetItem& row = *rowOf(item.id);
  const QString label = toQt(item.type->label);
  row.setText(0, toQt(item.name));
  const bool isBeam = item.type->category == Category::Body && item.type->has(Feature::Sections);
  row.setIcon(0, isBeam ? beamIcon_ : icons_.at(indexOf(item.type->category)));
  if (isA(item, Category::Coupler) && groups.at(groupOf(*item.type)).icon != nullptr) {
    row.setIcon(0, icon(groups.at(groupOf(*item.type)).icon));
  }
  row.setToolTip(0, pivotry::isHidden(item) ? tr("%1, hidden").arg(label) : label);
  row.setData(0, Qt::ForegroundRole, pivotry::isHidden(item) ? themeColor(Ink::Faint) : QVariant());
}

void ModelTree::showCautions() {
  for (const ItemId id : std::exchange(cautioned_, {})) {
    if (const Item* item = shown_.find(id)) {
      dress(*item);
    }
  }
  cautions_ = document_.snapshot() ? document_.snapshot()->cautions : nullptr;
  for (const Diagnostic& caution :
       cautions_ ? std::span(*cautions_) : std::span<const Diagnostic>()) {
    if (const Item* item = shown_.find(caution.item)) {
      QTreeWidgetItem* row = rowOf(item->id);
      const QString earlier = row->toolTip(0).startsWith("<p>") ? row->toolTip(0) : QString();
      row->setIcon(0, icon("warning"));
      row->setForeground(0, themeColor(Ink::Caution));
      row->setToolTip(0, earlier + "<p>" + asSentence(caution.message).toHtmlEscaped() + "</p>");
      cautioned_.push_back(item->id);
    }
  }
}

// Neighbours make one range, since Qt's work grows with the square of the number of ranges.
void ModelTree::showSelection() {
  std::map<QTreeWidgetItem*, std::vector<int>> placesByParent;
  for (const ItemId id : document_.selected()) {
    if (const QTreeWidgetItem* row = rowOf(id)) {
      placesByParent[row->parent()].push_back(placeOf(id, *row->parent()));
    }
  }
  QItemSelection selection;
  for (auto& [parent, places] : placesByParent) {
    std::ranges::sort(places);
    for (std::size_t first = 0, last = 0; first < places.size(); first = ++last) {
      while (last + 1 < places.size() && places[last + 1] == places[last] + 1) {
        ++last;
      }
      const QModelIndex above = indexFromItem(parent);
      selection.select(model()->index(places[first], 0, above),
                       model()->index(places[last], 1, above));
    }
  }
  if (selection.empty()) {
    selection.select(model()->index(0, 0), model()->index(0, 1));
  }
  const QScopedValueRollback syncing(isSyncing_, true);
  setAutoScroll(false);
  selectionModel()->clearSelection();
  selectionModel()->setCurrentIndex(indexFromItem(rowOf(document_.selection())),
                                    QItemSelectionModel::NoUpdate);
  selectionModel()->select(selection, QItemSelectionModel::Select);
  setAutoScroll(true);
}

void ModelTree::scrollToSelection() {
  if (const QTreeWidgetItem* row = rowOf(document_.selection()); document_.selection()) {
    scrollToItem(row);
  }
}

// What stays selected keeps its order, and the row that was clicked comes last.
void ModelTree::shareSelection() {
  if (isSyncing_) {
    return;
  }
  std::vector<ItemId> fresh;
  std::vector<bool> isWaiting(rows_.size());
  for (const QTreeWidgetItem* row : selectedItems()) {
    fresh.push_back(idOf(row));
    isWaiting[fresh.back().index] = true;
  }
  std::vector<ItemId> items = document_.selected();
  items.insert(items.end(), fresh.begin(), fresh.end());
  std::vector<ItemId> ordered;
  for (const ItemId id : items) {
    if (id && isWaiting[id.index]) {
      isWaiting[id.index] = false;
      ordered.push_back(id);
    }
  }
  const ItemId current = idOf(currentItem());
  std::ranges::stable_partition(ordered, [&](ItemId id) { return id != current; });
  const QScopedValueRollback syncing(isSyncing_, true);
  document_.selectAll(ordered);
}

bool ModelTree::viewportEvent(QEvent* event) {
  if (event->type() == QEvent::MouseMove) {
    document_.hover(idOf(itemAt(static_cast<QMouseEvent*>(event)->position().toPoint())));
  } else if (event->type() == QEvent::Leave) {
    document_.hover({});
  }
  return QTreeWidget::viewportEvent(event);
}

void ModelTree::changeEvent(QEvent* event) {
  QTreeWidget::changeEvent(event);
  if (event->type() == QEvent::PaletteChange && !rows_.empty()) {
    scheduleDelayedItemsLayout();
    for (const Item* item : shown_.items()) {
      dress(*item);
    }
    showCautions();
  }
}

// The entries are the window's own, so they have its shortcuts and are enabled as there.
void ModelTree::contextMenuEvent(QContextMenuEvent* event) {
  const QWidget* main = this;
  while (main->parentWidget() != nullptr) {
    main = main->parentWidget();
  }
  document_.pointAt(std::nullopt);
  auto* menu = new QMenu(this);
  menu->setObjectName("treeMenu");
  menu->setAttribute(Qt::WA_DeleteOnClose);
  for (const QStringList& names :
       {QStringList{"plot", "trace", "freeBodyDiagram", "follow"},
        QStringList{"rename", "duplicate", "hide"}, QStringList{"cut", "copy", "paste", "delete"},
        QStringList{"addItem", "selectAll", "showAll"}}) {
    menu->addSeparator();
    for (const QString& name : names) {
      menu->addAction(main->findChild<QAction*>(name));
    }
  }
  if (auto* makeFlexible = main->findChild<QAction*>("makeFlexible"); makeFlexible->isEnabled()) {
    menu->insertAction(main->findChild<QAction*>("rename"), makeFlexible);
  }
  menu->popup(event->globalPos());
}

void ModelTree::drawRow(QPainter* painter, const QStyleOptionViewItem& option,
                        const QModelIndex& index) const {
  QTreeWidget::drawRow(painter, option, index);
  if (document_.hovered() && idOf(itemFromIndex(index)) == document_.hovered()) {
    QColor tint = themeColor(Ink::Accent);
    tint.setAlpha(26);
    painter->fillRect(option.rect, tint);
  }
}

}  // namespace pivotry
