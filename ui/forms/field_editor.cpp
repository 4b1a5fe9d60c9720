#include "ui/forms/field_editor.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCheckBox>
#include <QColorDialog>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QToolButton>
#include <optional>

#include "engine/core/text.h"
#include "engine/model/value_text.h"
#include "ui/document.h"
#include "ui/forms/entry.h"
#include "ui/forms/list_editor.h"
#include "ui/forms/list_field.h"
#include "ui/forms/mesh_file_editor.h"
#include "ui/forms/parameter_form.h"
#include "ui/forms/subroutine_editor.h"
#include "ui/forms/table_editor.h"
#include "ui/forms/text_field.h"
#include "ui/forms/used_items_editor.h"
#include "ui/plain_text.h"

namespace pivotry {
namespace {

QString mixedText() {
  return QObject::tr("mixed");
}

void showAsMixed(QComboBox& list) {
  list.setPlaceholderText(mixedText());
  list.setCurrentIndex(-1);
}

// A click then ticks it.
void showAsMixed(QCheckBox& box) {
  box.setChecked(false);
  box.setText(mixedText());
}

class FlagEditor : public FieldEditor {
 public:
  FlagEditor() {
    tightLayout(this)->addWidget(box_);
    box_->setFocusPolicy(Qt::TabFocus);
    box_->installEventFilter(this);
    connect(box_, &QCheckBox::clicked, this, [this](bool isOn) { onProposal(isOn); });
  }

  void display(const Value& value) override {
    box_->setChecked(value.as<bool>());
    box_->setText({});
  }

  void displayMixed() override { showAsMixed(*box_); }

 protected:
  // For one who came here by Tab, Space ticks the box and does not start the run.
  bool eventFilter(QObject* /*box*/, QEvent* event) override {
    if (event->type() == QEvent::ShortcutOverride &&
        static_cast<QKeyEvent*>(event)->key() == Qt::Key_Space) {
      event->accept();
      return true;
    }
    return false;
  }

 private:
  QCheckBox* box_ = new QCheckBox;
};

class SwitchesEditor : public FieldEditor {
 public:
  explicit SwitchesEditor(const Parameter& parameter) : parameter_(parameter) {
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, 4, 0, 4);
    for (const std::string& component : parameter.components) {
      const auto index = static_cast<int>(boxes_.size());
      boxes_.push_back(new QCheckBox(toQt(component)));
      boxes_.back()->setFocusPolicy(Qt::TabFocus);
      grid->addWidget(boxes_.back(), index / 3, index % 3);
      connect(boxes_.back(), &QCheckBox::clicked, this, [this, index](bool isOn) {
        Scalars changed = shown_;
        changed[index] = isOn ? 1 : 0;
        onProposal(changed);
      });
    }
  }

  void display(const Value& value) override {
    shown_ = value.as<Scalars>();
    for (std::size_t i = 0; i < boxes_.size(); ++i) {
      boxes_[i]->setChecked(shown_[i].number() != 0);
      const bool isMixed = shown_[i] == mixedEntry();
      boxes_[i]->setText(toQt(parameter_.components[i]) + (isMixed ? "?" : ""));
      boxes_[i]->setEnabled(isMixed || !shown_[i].isExpression());
    }
  }

 private:
  const Parameter& parameter_;
  std::vector<QCheckBox*> boxes_;
  Scalars shown_;
};

class ChoiceEditor : public FieldEditor {
 public:
  explicit ChoiceEditor(const Parameter& parameter) {
    tightLayout(this)->addWidget(list_);
    for (const std::string& choice : parameter.choices) {
      list_->addItem(toQt(choice));
    }
    connect(list_, &QComboBox::textActivated, this,
            [this](const QString& text) { onProposal(text.toStdString()); });
  }

  void display(const Value& value) override {
    list_->setCurrentText(toQt(value.as<std::string>()));
  }

  void displayMixed() override { showAsMixed(*list_); }

 private:
  ListField* list_ = new ListField;
};

class ReferenceEditor : public FieldEditor {
 public:
  ReferenceEditor(const Parameter& parameter, const Document& document)
      : document_(document), none_("(" + toQt(parameter.whenEmpty) + ")") {
    tightLayout(this)->addWidget(list_);
    list_->beforePopup = [this, &parameter] {
      const QString current = list_->currentText();
      list_->clear();
      if (!parameter.whenEmpty.empty()) {
        list_->addItem(none_);
      }
      for (const Item* item : document_.model().items()) {
        if (item->type->fits(parameter)) {
          list_->addItem(toQt(item->name));
        }
      }
      list_->setCurrentIndex(list_->findText(current));
    };
    connect(list_, &QComboBox::textActivated, this, [this](const QString& name) {
      onProposal(name == none_ ? std::string() : name.toStdString());
    });
  }

  void display(const Value& value) override {
    const ItemId item = value.as<ItemId>();
    const QString name = item ? toQt(document_.model().at(item).name) : none_;
    if (name != list_->currentText()) {
      list_->clear();
      list_->addItem(name);
      list_->setCurrentIndex(0);
    }
  }

  void displayMixed() override { showAsMixed(*list_); }

 private:
  const Document& document_;
  QString none_;
  ListField* list_ = new ListField;
};

// Only a script or a file gives such a list, so it is only shown.
class ReferencesEditor : public FieldEditor {
 public:
  ReferencesEditor(const Parameter& parameter, const Document& document)
      : document_(document), none_(toQt(parameter.whenEmpty)) {
    tightLayout(this)->addWidget(label_);
  }

  void display(const Value& value) override {
    constexpr std::size_t mostNamed = 20;
    const std::span<const ItemId> items = value.references();
    QStringList names;
    for (const ItemId item : items.first(std::min(items.size(), mostNamed))) {
      names.append(toQt(document_.model().at(item).name));
    }
    label_->setText(items.empty() ? none_ : toQt(countOf(std::ssize(items), "item")));
    label_->setToolTip(asToolTip(names.join('\n') + (items.size() > mostNamed ? "\n…" : "")));
  }

  void displayMixed() override { label_->setText(mixedText()); }

 private:
  const Document& document_;
  QString none_;
  QLabel* label_ = plainLabel("", "faint");
};

// One field for each component: side by side, or one below the other if they need the room.
class NumbersEditor : public FieldEditor {
 public:
  explicit NumbersEditor(const Parameter& parameter)
      : parameter_(parameter), layout_(tightLayout(this)) {
    for (const std::string& component : parameter.components) {
      fields_.push_back(new TextField(*this, [this] { return read(); }));
      fields_.back()->companion = [this, field = fields_.back()] { return companionOf(*field); };
      fields_.back()->setAccessibleName(toQt(parameter.label + " " + component));
      auto* pair = new QHBoxLayout;
      pair->setSpacing(3);
      if (!component.empty()) {
        auto* name = new QLabel(toQt(component));
        name->setProperty("role", "faint");
        pair->addWidget(name);
      }
      pair->addWidget(fields_.back());
      layout_->addLayout(pair);
    }
  }

  ~NumbersEditor() override { disconnect(whileUnfinished_); }

  void display(const Value& value) override {
    constexpr int longestBeside = 5;
    disconnect(whileUnfinished_);
    const Scalars scalars = value.is<Scalars>() ? value.as<Scalars>() : Scalars();
    bool needsRoom = isFunction() && (!scalars.empty() || parameter_.components[0].size() > 1);
    for (std::size_t i = 0; i < fields_.size(); ++i) {
      const bool isMixed = i < scalars.size() && scalars[i] == mixedEntry();
      const QString text =
          i < scalars.size() && !isMixed ? toQt(formatValue(parameter_, Scalars{scalars[i]})) : "";
      fields_[i]->display(text);
      fields_[i]->setPlaceholderText(isMixed ? mixedText() : toQt(parameter_.whenEmpty));
      needsRoom = needsRoom || text.size() > longestBeside;
    }
    // Fields that changed places on each move of a drag could not be read.
    isStacked_ = isStacked_ || needsRoom;
    layout_->setDirection(isStacked_ ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
  }

  void displayResults(const QStringList& results) override {
    for (int i = 0; i < std::ssize(fields_); ++i) {
      fields_[i]->setAside(results.value(i));
    }
  }

 private:
  bool isFunction() const { return parameter_.kind == Parameter::Kind::Function; }

  static QString entryIn(const TextField& field) {
    const bool isMixed = field.text().isEmpty() && field.placeholderText() == mixedText();
    return isMixed ? toQt(mixedEntry().text()) : field.text().trimmed();
  }

  // An optional value, such as a pair of limits, has all of its fields filled or none.
  TextField* companionOf(const TextField& field) const {
    if (isFunction() || parameter_.whenEmpty.empty()) {
      return nullptr;
    }
    const auto other = std::ranges::find_if(fields_, [&](const TextField* each) {
      return entryIn(*each).isEmpty() != entryIn(field).isEmpty();
    });
    return other == fields_.end() ? nullptr : *other;
  }

  // Half a value waits while the user is in its fields, and is proposed when they are left.
  std::optional<Value> read() {
    disconnect(whileUnfinished_);
    if (companionOf(*fields_[0]) == nullptr || !isAncestorOf(QApplication::focusWidget())) {
      return typed();
    }
    whileUnfinished_ = connect(qApp, &QApplication::focusChanged, this, [this] {
      if (!isAncestorOf(QApplication::focusWidget())) {
        disconnect(whileUnfinished_);
        onProposal(typed());
      }
    });
    return std::nullopt;
  }

  // A function with every field empty is no function, and otherwise an empty field is 0.
  Scalars typed() const {
    Scalars scalars;
    bool isEmpty = true;
    for (const TextField* field : fields_) {
      const std::string text = entryIn(*field).toStdString();
      scalars.push_back(text.empty() && isFunction() ? Scalar(0) : Scalar(text));
      isEmpty = isEmpty && (text.empty() || (isFunction() && text == "0" && clearsFunction()));
    }
    return isEmpty && isFunction() ? Scalars() : scalars;
  }

  // Emptying the one field that was not 0 removes the function.
  bool clearsFunction() const {
    return std::any_of(fields_.begin(), fields_.end(),
                       [](const TextField* field) { return entryIn(*field).isEmpty(); });
  }

  const Parameter& parameter_;
  QBoxLayout* layout_;
  std::vector<TextField*> fields_;
  bool isStacked_ = false;
  QMetaObject::Connection whileUnfinished_;
};

// A text, or a list of one column.
class LineEditor : public FieldEditor {
 public:
  explicit LineEditor(const Parameter& parameter)
      : parameter_(parameter),
        field_(new TextField(*this, [this] { return Value(field_->text().toStdString()); })) {
    tightLayout(this)->addWidget(field_);
    field_->setAccessibleName(toQt(parameter.label));
  }

  void display(const Value& value) override {
    field_->display(value == Value() ? QString() : toQt(formatValue(parameter_, value)));
    field_->setPlaceholderText(parameter_.isPlainList() ? tr("none") : toQt(parameter_.whenEmpty));
  }

  void displayMixed() override {
    field_->display({});
    field_->setPlaceholderText(mixedText());
  }

 private:
  const Parameter& parameter_;
  TextField* field_;
};

class ColorEditor : public FieldEditor {
 public:
  explicit ColorEditor(const Parameter& parameter)
      : parameter_(parameter),
        field_(new TextField(*this, [this] { return Value(field_->text().toStdString()); })) {
    QBoxLayout* layout = tightLayout(this);
    layout->addWidget(swatch_);
    layout->addWidget(field_);
    swatch_->setFixedSize(24, 24);
    swatch_->setToolTip(tr("Choose a colour"));
    connect(swatch_, &QToolButton::clicked, this, [this] { choose(); });
  }

  void display(const Value& value) override {
    field_->display(toQt(formatValue(parameter_, value)));
    const auto part = [&](int i) { return static_cast<float>(value.as<Scalars>()[i].number()); };
    color_ = QColor::fromRgbF(part(0), part(1), part(2), part(3));
    paintSwatch(color_.name());
  }

  void displayMixed() override {
    field_->display({});
    field_->setPlaceholderText(mixedText());
    paintSwatch("transparent");
  }

 private:
  void paintSwatch(const QString& fill) {
    const QString style = QString("background: %1; border: 1px solid palette(mid);").arg(fill);
    if (style != swatch_->styleSheet()) {
      swatch_->setStyleSheet(style);
    }
  }

  void choose() {
    const QColor chosen = QColorDialog::getColor(color_, window(), toQt(parameter_.label),
                                                 QColorDialog::ShowAlphaChannel);
    const auto rounded = [](float part) { return std::round(1000.0 * part) / 1000; };
    if (chosen.isValid()) {
      onProposal({rounded(chosen.redF()), rounded(chosen.greenF()), rounded(chosen.blueF()),
                  rounded(chosen.alphaF())});
    }
  }

  const Parameter& parameter_;
  TextField* field_;
  QToolButton* swatch_ = new QToolButton;
  QColor color_;
};

}  // namespace

bool FieldEditor::canShowMixed(const Parameter& parameter) {
  return parameter.name != "uses" && parameter.kind != Parameter::Kind::Subroutine &&
         parameter.kind != Parameter::Kind::File &&
         (!parameter.hasRows() || parameter.isPlainList());
}

FieldEditor* FieldEditor::create(const Parameter& parameter, const Document& document) {
  switch (parameter.kind) {
    case Parameter::Kind::Flag: return new FlagEditor;
    case Parameter::Kind::Choice: return new ChoiceEditor(parameter);
    case Parameter::Kind::Reference: return new ReferenceEditor(parameter, document);
    case Parameter::Kind::References:
      return parameter.name == "uses" ? createUsedItemsEditor(parameter, document)
                                      : new ReferencesEditor(parameter, document);
    case Parameter::Kind::Color: return new ColorEditor(parameter);
    case Parameter::Kind::Switches: return new SwitchesEditor(parameter);
    case Parameter::Kind::Table: return createTableEditor(parameter, document);
    case Parameter::Kind::List:
      return parameter.isPlainList() ? new LineEditor(parameter) : createListEditor(parameter);
    case Parameter::Kind::Text: return new LineEditor(parameter);
    case Parameter::Kind::File: return createMeshFileEditor(parameter, document);
    case Parameter::Kind::Subroutine: return createSubroutineEditor(parameter, document);
    default: return new NumbersEditor(parameter);
  }
}

}  // namespace pivotry
