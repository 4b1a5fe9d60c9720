#include "ui/panels/add_item_dialog.h"

#include <QCoreApplication>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <map>

#include "engine/core/text.h"
#include "engine/editing/any_item.h"
#include "engine/items/registry.h"
#include "ui/document.h"
#include "ui/forms/list_field.h"
#include "ui/forms/parameter_form.h"
#include "ui/plain_text.h"
#include "ui/theme.h"

namespace pivotry {
namespace {

constexpr int typeIndexRole = Qt::UserRole;

// Markers and nodes are mostly made for the user, and so come last.
int rankOf(const ItemType& type) {
  const int rank = static_cast<int>(type.category);
  return type.category == Category::Marker ? categoryCount
         : type.category == Category::Node ? categoryCount + 1
                                           : rank;
}

// The lower the better: by its whole name, by the words of its names, or by those of its help.
std::optional<int> matchOf(const ItemType& type, const QString& text) {
  const QString names = toQt(type.label + " " + type.name + " " + nameOf(type.category));
  const QStringList words = text.split(' ', Qt::SkipEmptyParts);
  const auto hasAll = [&](const QString& where) {
    return std::ranges::all_of(
        words, [&](const QString& word) { return where.contains(word, Qt::CaseInsensitive); });
  };
  const std::string whole = toLower(text.trimmed().toStdString());
  if (whole == toLower(type.label) || whole == toLower(type.name)) {
    return 0;
  }
  if (hasAll(names)) {
    return toLower(type.label).starts_with(whole) ? 1 : 2;
  }
  return hasAll(names + " " + toQt(type.help)) ? std::optional(3) : std::nullopt;
}

}  // namespace

AddItemDialog::AddItemDialog(Document& document, QWidget* parent)
    : QDialog(parent),
      document_(document),
      search_(new QLineEdit),
      types_(new QListWidget),
      title_(plainLabel("", "title")),
      help_(plainLabel("", "faint")),
      form_(new QFormLayout),
      name_(new QLineEdit),
      error_(plainLabel("", "error")) {
  setObjectName("addItemDialog");
  setWindowTitle(tr("Add Item"));
  setAttribute(Qt::WA_DeleteOnClose);
  resize(660, 420);
  search_->setObjectName("search");
  search_->setPlaceholderText(tr("Search"));
  search_->addAction(icon("search"), QLineEdit::LeadingPosition);
  search_->installEventFilter(this);
  types_->setObjectName("types");
  types_->setSpacing(1);
  types_->setFocusPolicy(Qt::NoFocus);
  types_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  name_->setObjectName("itemName");
  form_->addRow(tr("Name"), name_);
  error_->setObjectName("refusal");
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
  add_ = buttons->button(QDialogButtonBox::Ok);
  add_->setText(tr("Add"));

  auto* left = new QVBoxLayout;
  left->addWidget(search_);
  left->addWidget(types_);
  auto* right = new QVBoxLayout;
  right->addWidget(title_);
  right->addWidget(help_);
  right->addSpacing(6);
  right->addLayout(form_);
  right->addWidget(error_);
  right->addStretch();
  right->addWidget(buttons);
  auto* both = new QHBoxLayout(this);
  both->addLayout(left, 2);
  both->addSpacing(8);
  both->addLayout(right, 3);

  connect(search_, &QLineEdit::textChanged, this, [this](const QString& text) { search(text); });
  connect(types_, &QListWidget::currentRowChanged, this, [this] { showType(); });
  connect(types_, &QListWidget::itemDoubleClicked, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(&document, &Document::modelChanged, this, [this] { showType(); });
  search({});
  search_->setFocus();
}

void AddItemDialog::accept() {
  const ItemType* type = chosenType();
  if (type == nullptr) {
    return;
  }
  std::vector<ItemId> hosts;
  hosts.reserve(hosts_.size());
  for (const QComboBox* list : hosts_) {
    hosts.push_back({list->currentData().toUInt()});
  }
  const std::string name = name_->text().trimmed().toStdString();
  ItemId item;
  const std::vector<Diagnostic> errors = document_.tryEdit(
      tr("add %1").arg(toQt(name)),
      [&](ModelEdit& edit) { item = addAnyItem(edit, document_.system(), *type, name, hosts); });
  if (!errors.empty()) {
    error_->setText(asSentence(describe(errors.front())));
    error_->show();
    return;
  }
  document_.select(item);
  QDialog::accept();
}

// The list is steered from the search field.
bool AddItemDialog::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() == QEvent::KeyPress) {
    const int key = static_cast<QKeyEvent*>(event)->key();
    if (key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp ||
        key == Qt::Key_PageDown) {
      QCoreApplication::sendEvent(types_, event);
      return true;
    }
  }
  return QDialog::eventFilter(watched, event);
}

const ItemType* AddItemDialog::chosenType() const {
  const QListWidgetItem* row = types_->currentItem();
  return row != nullptr ? &itemTypes().at(row->data(typeIndexRole).toInt()) : nullptr;
}

void AddItemDialog::search(const QString& text) {
  std::vector<std::array<int, 3>> matches;
  for (int index = 0; index < std::ssize(itemTypes()); ++index) {
    if (const std::optional<int> match = matchOf(itemTypes()[index], text)) {
      matches.push_back({*match, rankOf(itemTypes()[index]), index});
    }
  }
  std::ranges::sort(matches);
  const QSignalBlocker blocker(types_);
  types_->clear();
  for (const auto& [match, rank, index] : matches) {
    const ItemType& type = itemTypes()[index];
    (new QListWidgetItem(icon(nameOf(type.category)), toQt(type.label), types_))
        ->setData(typeIndexRole, index);
  }
  types_->setCurrentRow(0);
  showType();
}

void AddItemDialog::showType() {
  while (form_->rowCount() > 1) {
    form_->removeRow(1);
  }
  hosts_.clear();
  error_->hide();
  const ItemType* type = chosenType();
  title_->setText(type != nullptr ? toQt(type->label) : tr("No type matches"));
  help_->setText(type != nullptr ? toQt(type->help) : "");
  add_->setEnabled(type != nullptr);
  form_->setRowVisible(0, type != nullptr);
  if (type == nullptr) {
    return;
  }
  name_->setText(toQt(ModelEdit(document_.model()).freeName(toLower(type->label))));
  const std::vector<ItemId> likely = likelyHosts(document_.model(), *type, document_.selected());
  for (const Parameter* reference : requiredReferences(*type)) {
    addHostList(*type, *reference, likely[hosts_.size()]);
  }
}

void AddItemDialog::addHostList(const ItemType& type, const Parameter& reference, ItemId likely) {
  auto* list = new ListField;
  list->setObjectName(toQt(reference.name));
  list->setToolTip(toQt(reference.help));
  list->setPlaceholderText(tr("none in this model"));
  std::map<Category, QIcon> icons;
  for (const ItemId id : hostsFor(document_.model(), type, reference)) {
    const Item* host = document_.model().find(id);
    if (host == nullptr) {
      list->addItem(type.category == Category::Body ? tr("a new one") : tr("on a new ground"), 0U);
      continue;
    }
    const Category category = host->type->category;
    if (!icons.contains(category)) {
      icons[category] = icon(nameOf(category));
    }
    const QString name = toQt(host->name);
    list->addItem(icons[category], host->type->fits(reference) ? name : tr("on %1").arg(name),
                  id.index);
  }
  list->setCurrentIndex(list->findData(likely.index));
  form_->addRow(toQt(reference.label), list);
  list->show();
  setTabOrder(hosts_.empty() ? static_cast<QWidget*>(name_) : hosts_.back(), list);
  hosts_.push_back(list);
}

}  // namespace pivotry
