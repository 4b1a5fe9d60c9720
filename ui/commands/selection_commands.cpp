#include "ui/commands/selection_commands.h"

#include <QApplication>
#include <QClipboard>
#include <QFileInfo>
#include <QInputDialog>
#include <QMessageBox>
#include <QPushButton>

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/editing/deletion.h"
#include "engine/editing/excerpt.h"
#include "engine/editing/pasting.h"
#include "engine/editing/renaming.h"
#include "engine/editing/visibility.h"
#include "engine/io/model_file.h"
#include "engine/model/file_paths.h"
#include "ui/document.h"
#include "ui/panels/model_tree.h"
#include "ui/plain_text.h"

namespace pivotry {

SelectionCommands::SelectionCommands(QWidget& window, Document& document)
    : QObject(&window), window_(window), document_(document) {}

void SelectionCommands::remove() {
  removeAsking(tr("delete"), {});
}

void SelectionCommands::copy() {
  if (const std::optional<QString> text = selectionAsText()) {
    putOnClipboard(*text, 1);
  }
}

// The originals are gone, so the first paste can take their place.
void SelectionCommands::cut() {
  if (const std::optional<QString> text = selectionAsText()) {
    if (removeAsking(tr("cut"), excerptOf(document_.model(), document_.selected()))) {
      putOnClipboard(*text, 0);
    }
  }
}

void SelectionCommands::paste() {
  const QString text = QApplication::clipboard()->text();
  if (text != lastText_) {
    lastText_ = text;
    stepsAside_ = 1;
  }
  const auto read = [&] {
    const std::string folder = QFileInfo(document_.path()).absolutePath().toStdString();
    return withFilesIn(readPastedText(text.toStdString()), folder);
  };
  stepsAside_ += addCopies(tr("paste"), read, stepsAside_) ? 1 : 0;
}

void SelectionCommands::duplicate() {
  addCopies(
      tr("duplicate"), [this] { return excerptOf(document_.model(), document_.selected()); }, 1);
}

void SelectionCommands::rename() {
  const Item item = document_.model().at(document_.selection());
  if (auto* tree = window_.findChild<ModelTree*>(); tree != nullptr && tree->beginRenaming()) {
    return;
  }
  bool isAccepted = false;
  const QString name = QInputDialog::getText(&window_, tr("Rename"), tr("New name"),
                                             QLineEdit::Normal, toQt(item.name), &isAccepted);
  if (isAccepted) {
    document_.edit(tr("rename"), [&](ModelEdit& edit) {
      renameWithParts(edit, item.id, name.trimmed().toStdString());
    });
  }
}

bool SelectionCommands::isAnyInSight() const {
  return std::ranges::any_of(document_.selected(), [this](ItemId id) {
    const Item& item = document_.model().at(id);
    return canBeHidden(item) && !isHidden(item);
  });
}

void SelectionCommands::hideOrShow() {
  const bool hides = isAnyInSight();
  document_.edit(hides ? tr("hide") : tr("show"),
                 [&](ModelEdit& edit) { setHidden(edit, document_.selected(), hides); });
}

void SelectionCommands::showAll() {
  document_.edit(tr("show all"), [this](ModelEdit& edit) {
    setHidden(edit, itemsToReveal(document_.model()), false);
  });
}

std::optional<QString> SelectionCommands::selectionAsText() {
  try {
    return toQt(writeModel(excerptOf(document_.model(), document_.selected())));
  } catch (const InputError& error) {
    document_.report(error.diagnostics().front());
    return std::nullopt;
  }
}

void SelectionCommands::putOnClipboard(const QString& text, int stepsAside) {
  QApplication::clipboard()->setText(text);
  lastText_ = text;
  stepsAside_ = stepsAside;
}

// To the right and up, by a round distance.
Vec3 SelectionCommands::stepAside() const {
  const System& system = document_.system();
  const double distance = Scalar(fmt::format("{:.1g}", system.length / 4)).number();
  return distance * (Vec3::UnitX() + Vec3::Unit(system.settings.view.upAxis));
}

bool SelectionCommands::addCopies(const QString& label, const std::function<Model()>& excerpt,
                                  int steps) {
  Pasted pasted;
  const auto add = [&](ModelEdit& edit) {
    pasted = pivotry::paste(edit, excerpt(), steps * stepAside());
  };
  if (!document_.edit(label, add)) {
    return false;
  }
  document_.selectAll(pasted.items);
  for (const Diagnostic& note : pasted.notes) {
    document_.report(note);
  }
  return true;
}

// What `kept` has is not lost, and needs no question.
bool SelectionCommands::removeAsking(const QString& label, const Model& kept) {
  const Model model = document_.model();
  const Deletion deletion = planDeletion(model, document_.selected());
  std::vector<ItemId> lost = deletion.dependents;
  std::erase_if(lost, [&](ItemId id) {
    const Item* copy = kept.find(model.at(id).name);
    return copy != nullptr && !isContext(*copy);
  });
  if (!lost.empty() && !document_.isLent() && !mayAlsoDelete(lost, deletion)) {
    return false;
  }
  if (document_.model().revision() != model.revision()) {
    document_.report({Severity::Warning, "",
                      "the model has changed meanwhile, so nothing was deleted. Try again."});
    return false;
  }
  if (!document_.edit(label, [&](ModelEdit& edit) { carryOut(deletion, edit); })) {
    return false;
  }
  for (const auto& [item, parameter] : deletion.cleared) {
    const Item& former = model.at(model.at(item).values.at(parameter).as<ItemId>());
    document_.report(
        {Severity::Note, model.at(item).name,
         fmt::format("its {} {} was deleted, so it has none now.", parameter, quote(former.name))});
  }
  return true;
}

bool SelectionCommands::mayAlsoDelete(const std::vector<ItemId>& dependents,
                                      const Deletion& deletion) const {
  constexpr std::size_t longestList = 12;
  const Model& model = document_.model();
  QStringList lines;
  for (const ItemId id : dependents) {
    lines.append(toQt("•  " + model.at(id).name + " (" + toLower(model.at(id).type->label) + ")"));
  }
  const QString whole = lines.join('\n');
  if (dependents.size() > longestList) {
    lines.resize(longestList - 1);
    lines.append(tr("and %1 more").arg(dependents.size() - lines.size()));
  }
  if (!deletion.cleared.empty()) {
    std::vector<std::string> losses;
    losses.reserve(deletion.cleared.size());
    for (const auto& [item, parameter] : deletion.cleared) {
      losses.push_back(model.at(item).name);
    }
    lines.append(
        tr("\nThe %1 of %2 is cleared.")
            .arg(toQt(deletion.cleared.front().parameter), toQt(listNames(losses, "and"))));
  }
  const std::size_t count = document_.selected().size();
  const std::string subject = count == 1 ? quote(model.at(document_.selection()).name)
                                         : fmt::format("these {} items", count);
  const QString question = dependents.size() == 1
                               ? tr("Another item depends on %1, and would be deleted too:")
                               : tr("Other items depend on %1, and would be deleted too:");
  QMessageBox box(QMessageBox::NoIcon, tr("Delete"),
                  question.arg(toQt(subject)) + "\n\n" + lines.join('\n'),
                  QMessageBox::Ok | QMessageBox::Cancel, &window_);
  box.setObjectName("deleteQuestion");
  box.setTextFormat(Qt::PlainText);
  box.button(QMessageBox::Ok)->setText(tr("Delete All"));
  box.setDefaultButton(QMessageBox::Ok);
  if (dependents.size() > longestList) {
    box.setDetailedText(whole);
  }
  return box.exec() == QMessageBox::Ok;
}

}  // namespace pivotry
