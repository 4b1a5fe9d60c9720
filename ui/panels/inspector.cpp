#include "ui/panels/inspector.h"

#include <QApplication>
#include <QBoxLayout>
#include <QLabel>
#include <QScrollBar>
#include <QToolButton>
#include <map>

#include "engine/core/text.h"
#include "engine/editing/renaming.h"
#include "ui/document.h"
#include "ui/forms/text_area.h"
#include "ui/forms/text_field.h"
#include "ui/panels/beam_material_row.h"
#include "ui/panels/curve_preview.h"
#include "ui/panels/item_form.h"
#include "ui/panels/live_values.h"
#include "ui/panels/mass_section.h"
#include "ui/plain_text.h"
#include "ui/theme.h"

namespace pivotry {
namespace {

// A body with more has them only in the tree.
constexpr std::size_t mostShapesShown = 3;

// The same for the nodes that a script has given a beam.
constexpr std::size_t mostPartsShown = 4;

// Whoever opens the node or the markers of one item wants those of the next too.
bool opensHelpers = false;

QString headingOf(const Item& item) {
  return toQt(item.type->label + ": " + item.name);
}

// "2 bodies, 1 joint"
QString countByCategory(const Model& model, const std::vector<ItemId>& items) {
  std::map<Category, int> counts;
  for (const ItemId id : items) {
    ++counts[model.at(id).type->category];
  }
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [category, count] : counts) {
    parts.push_back(countOf(count, category == Category::Connector ? "spring" : nameOf(category),
                            category == Category::Body ? "bodies" : ""));
  }
  return toQt(join(parts, ", "));
}

}  // namespace

Inspector::Inspector(Document& document)
    : document_(document), refresher_(*this, [this] { followDocument(); }) {
  setObjectName("inspector");
  setWidgetResizable(true);
  setWidget(new QWidget);
  tightLayout(widget());
  connect(&document, &Document::replaced, this, [this] { outline_.reset(); });
  connect(&document, &Document::selectionChanged, &refresher_, &Refresher::request);
  connect(&document, &Document::modelChanged, &refresher_, &Refresher::request);
  refresher_.request();
}

Inspector::Outline Inspector::outline() const {
  const Model& model = document_.model();
  Outline page{.selected = document_.selected()};
  const auto isBody = [&](ItemId id) { return isA(model.at(id), Category::Body); };
  if (!page.selected.empty() && std::ranges::all_of(page.selected, isBody)) {
    page.shapes = shapesOf(model, page.selected);
  }
  const bool isSingle = page.selected.size() == 1;
  if (isSingle) {
    const Item& item = model.at(page.selected.front());
    for (const ItemId id : item.references()) {
      if (isBody(item.id) ||
          (actsThroughMarkers(*item.type) && isA(model.at(id), Category::Marker))) {
        page.parts.push_back(id);
      }
    }
    page.parts.resize(page.parts.size() > mostPartsShown ? 1 : page.parts.size());
  }
  for (const std::vector<ItemId>* items : {&page.selected, &page.shapes, &page.parts}) {
    for (const ItemId id : *items) {
      page.headings.emplace_back(model.at(id).type, isSingle ? model.at(id).name : "");
    }
  }
  return page;
}

void Inspector::followDocument() {
  Outline wanted = outline();
  if (wanted == outline_) {
    return;
  }
  const bool hasSameSubject = outline_ && outline_->selected == wanted.selected;
  const int scrolledTo = hasSameSubject ? verticalScrollBar()->value() : 0;
  outline_ = std::move(wanted);
  // The focus would otherwise pass to a field of another panel, where keys would be typed.
  if (QWidget* field = QApplication::focusWidget(); isAncestorOf(field)) {
    field->clearFocus();  // It enters what is being typed, which may change the outline.
    outline_ = outline();
  }
  // Pages never change their parent, since Qt would style each of their widgets anew.
  if (QWidget* old = std::exchange(page_, nullptr)) {
    old->deleteLater();  // One of its fields may be the caller.
    widget()->layout()->removeWidget(old);
    old->hide();
  }

  page_ = new QWidget(widget());
  auto* column = new QVBoxLayout(page_);
  column->setContentsMargins(12, 12, 12, 12);
  column->setSpacing(4);
  if (outline_->selected.empty()) {
    addModelPage(*column);
  } else if (outline_->selected.size() == 1) {
    addItemPage(*column);
  } else {
    addGroupPage(*column);
  }
  column->addStretch();
  widget()->layout()->addWidget(page_);
  page_->show();
  verticalScrollBar()->setValue(scrolledTo);
}

void Inspector::addModelPage(QVBoxLayout& column) {
  QLabel* title = plainLabel(document_.title(), "title");
  connect(&document_, &Document::saved, title,
          [this, title] { title->setText(document_.title()); });
  column.addWidget(title);

  const auto enter = [this](const QString& text) {
    document_.edit(tr("change the description"),
                   [&](ModelEdit& edit) { edit.setDescription(text.trimmed().toStdString()); });
  };
  const auto restore = [this](TextArea& area) {
    area.display(toQt(document_.model().description()));
  };
  auto* description = new TextArea(enter, restore);
  description->setObjectName("description");
  description->setPlaceholderText(tr("Describe the model"));
  restore(*description);
  connect(&document_, &Document::modelChanged, description, [=] { restore(*description); });
  column.addWidget(description);
  column.addWidget(plainLabel(
      tr("Select an item in the view or the tree to edit it, also while it moves."), "faint"));
  column.addWidget(new LiveValues(document_, {}));
}

void Inspector::addItemPage(QVBoxLayout& column) {
  const Model& model = document_.model();
  const Item& item = model.at(outline_->selected.front());
  addNameField(column, item);
  column.addWidget(plainLabel(toQt(item.type->help), "faint"));
  column.addWidget(new LiveValues(document_, item.id));
  if (isA(item, Category::Coupler)) {
    column.addWidget(new CurvePreview(document_, item.id));
  }
  column.addSpacing(4);
  if (outline_->shapes.size() <= mostShapesShown) {
    for (const ItemId shape : outline_->shapes) {
      addDimensions(column, {shape}, headingOf(model.at(shape)));
    }
  }
  addOwnForms(column);
  column.addSpacing(6);
  for (const ItemId part : outline_->parts) {
    addPart(column, model.at(part));
  }
}

void Inspector::addGroupPage(QVBoxLayout& column) {
  const std::vector<ItemId>& items = outline_->selected;
  column.addWidget(plainLabel(countByCategory(document_.model(), items), "title"));
  column.addWidget(plainLabel(
      tr("These are the fields that they have in common. An entry goes to them all."), "faint"));
  column.addSpacing(4);
  if (!outline_->shapes.empty()) {
    addDimensions(column, outline_->shapes, tr("Their shapes"));
  }
  addOwnForms(column);
}

void Inspector::addNameField(QVBoxLayout& column, const Item& item) {
  QLabel* error = plainLabel("", "error");
  const auto enter = [this, error, id = item.id](const TextField& field) {
    const std::string name = field.text().trimmed().toStdString();
    const auto errors =
        document_.tryEdit(tr("rename"), [&](ModelEdit& edit) { renameWithParts(edit, id, name); });
    error->setText(errors.empty() ? "" : asSentence(describe(errors.front())));
    error->setHidden(errors.empty());
  };
  auto* field = new TextField(enter, [error, name = toQt(item.name)](TextField& same) {
    same.display(name);
    error->hide();
  });
  field->display(toQt(item.name));
  field->isRefused = [error] { return !error->isHidden(); };
  field->setObjectName("name");
  field->setToolTip(tr("Its name. Click to rename it."));
  column.addWidget(field);
  column.addWidget(error);
  error->hide();
}

void Inspector::addDimensions(QVBoxLayout& column, const std::vector<ItemId>& shapes,
                              const QString& heading) {
  // A shape's table begins with its dimensions, and goes on with where it lies.
  const Record& values = document_.model().at(shapes.front()).values;
  const Parameter* placement = &values.table()[values.rowOf("localPosition")];
  ParameterForm* form =
      makeItemForm(page_, document_, shapes, heading, [&](const Parameter& parameter) {
        return &parameter < placement && parameter.name != "axis";
      });
  if (form->isEmpty()) {
    delete form;
  } else {
    column.addWidget(form);
  }
}

void Inspector::addOwnForms(QVBoxLayout& column) {
  const std::vector<ItemId>& items = outline_->selected;
  const auto allHave = [&](const char* parameter) {
    return std::ranges::all_of(items, [&](ItemId id) {
      return document_.model().at(id).values.find(parameter).has_value();
    });
  };
  if (allHave("stiffnessFrom")) {
    addBeamForms(column);
    return;
  }
  const bool hasMassSection = allHave("massFrom");
  if (hasMassSection) {
    column.addWidget(new MassSection(page_, document_, items));
  }
  const bool followsOthers =
      hasMassSection || (!outline_->shapes.empty() && outline_->shapes.size() <= mostShapesShown);
  const bool areBodies = isA(document_.model().at(items.front()), Category::Body);
  const auto includes = [&](const Parameter& parameter) {
    const bool isOwnNode = areBodies && parameter.kind == Parameter::Kind::Reference;
    const bool isShownAbove = hasMassSection && MassSection::has(parameter);
    return !isShownAbove && (!isOwnNode || items.size() == 1);
  };
  column.addWidget(
      makeItemForm(page_, document_, items, followsOthers ? tr("Body") : "", includes));
}

// Its table runs from its shape through its section and its material to its nodes and its look.
void Inspector::addBeamForms(QVBoxLayout& column) {
  const std::vector<ItemId>& beams = outline_->selected;
  const Record& values = document_.model().at(beams.front()).values;
  const auto addRows = [&](const QString& heading, std::size_t first, std::size_t end) {
    const auto includes = [&](const Parameter& parameter) {
      const std::size_t row = values.rowOf(parameter.name);
      const bool namesNodes = !parameter.targets.empty();
      const bool namesOwnNodes = beams.size() == 1 && !values[row].references().empty();
      return row >= first && row < end && (!namesNodes || namesOwnNodes);
    };
    column.addWidget(makeItemForm(page_, document_, beams, heading, includes));
  };
  addRows(tr("Shape at rest"), 0, values.rowOf("stiffnessFrom"));
  addRows(tr("Section and material"), values.rowOf("stiffnessFrom"), values.rowOf("youngsModulus"));
  column.addWidget(new BeamMaterialRow(page_, document_, beams));
  addRows("", values.rowOf("youngsModulus"), values.rowOf("node"));
  addRows(tr("Body"), values.rowOf("node"), values.size());
}

// Its form is made only when it is opened.
void Inspector::addPart(QVBoxLayout& column, const Item& part) {
  auto* section = new QWidget(page_);
  auto* rows = new QVBoxLayout(section);
  rows->setContentsMargins(0, 0, 0, 0);
  rows->setSpacing(4);
  auto* fold = new QToolButton;
  fold->setObjectName("fold " + toQt(part.name));
  fold->setText(asCaption(headingOf(part)));
  fold->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  fold->setIcon(icon("folded"));
  fold->setFocusPolicy(Qt::TabFocus);
  fold->setMinimumWidth(1);  // A long name is shortened, and does not widen the page.
  rows->addWidget(fold);
  column.addWidget(section);

  const auto toggle = [this, rows, fold, id = part.id] {
    const bool opens = rows->count() == 1;
    if (opens) {
      rows->addWidget(makeItemForm(rows->parentWidget(), document_, {id}, ""));
    } else {
      delete rows->itemAt(1)->widget();
    }
    fold->setIcon(icon(opens ? "expand" : "folded"));
    return opens;
  };
  const bool isHelper = isA(part, Category::Node) || isHelperMarker(part) ||
                        isMarkerOf(part, document_.model().at(outline_->selected.front()));
  connect(fold, &QToolButton::clicked, section, [toggle, fold, isHelper] {
    fold->setFocus();  // It enters what is being typed.
    const bool isOpen = toggle();
    opensHelpers = isHelper ? isOpen : opensHelpers;
    fold->clearFocus();
  });
  if (!isHelper || opensHelpers) {
    toggle();
  }
}

}  // namespace pivotry
