#include "monkey/invariants.h"

#include <QDir>
#include <set>

#include <fmt/core.h>

#include "engine/io/files.h"
#include "engine/io/model_file.h"
#include "engine/model/subroutine.h"
#include "engine/system/compile.h"
#include "ui/document.h"

namespace pivotry::monkey {
namespace {

void requireSameText(const std::string& expected, const std::string& actual, const char* rule) {
  if (expected != actual) {
    writeFile("expected.pivotry", expected);
    writeFile("actual.pivotry", actual);
    throw Broken(fmt::format("{}. Compare expected.pivotry with actual.pivotry.", rule));
  }
}

// Equal texts would not show a value that the file leaves out.
std::multiset<std::string> nodesOf(const System& system) {
  std::multiset<std::string> nodes;
  for (int node = groundNode + 1; node < std::ssize(system.nodes); ++node) {
    const Vec3& p_WC = system.start.nodes[node].p_WC;
    nodes.insert(fmt::format("{} {} {} {} {}", system.nameOfNode(node),
                             system.nodes[node].mass_N.mass, p_WC.x() + 0.0, p_WC.y() + 0.0,
                             p_WC.z() + 0.0));
  }
  return nodes;
}

}  // namespace

Invariants::Invariants(Document& document, std::chrono::seconds patience)
    : document_(document), patience_(patience) {
  sinceSolverKeptUp_.start();
  connect(&document, &Document::replaced, this, [this] {
    if (!document_.history().canUndo()) {
      firstText_ = writeModel(document_.model());
    }
  });
}

void Invariants::check() {
  const Model& model = document_.model();
  checkConfinement();
  if (std::exchange(checkedRevision_, model.revision()) != model.revision()) {
    checkSaving();
  }
  if (std::ranges::any_of(document_.selected(), [&](ItemId id) { return !model.find(id); })) {
    throw Broken("An item is selected that the model does not have.");
  }
  const SnapshotPointer& live = document_.timeline().live();
  if (live && !document_.lagsBehind(*live)) {
    sinceSolverKeptUp_.start();
  } else if (sinceSolverKeptUp_.hasExpired(patience_.count())) {
    throw Broken("The solver does not take up the present model.");
  }
}

void Invariants::checkSaving() const {
  const std::string text = writeModel(document_.model());
  try {
    const Model loaded = readModel(text);
    requireSameText(text, writeModel(loaded), "The model changes when it is saved and loaded");
    if (nodesOf(*compile(loaded)) != nodesOf(document_.system())) {
      throw InputError("its masses or their places differ.");
    }
  } catch (const InputError& error) {
    writeFile("actual.pivotry", text);
    throw Broken(fmt::format("The model does not load from actual.pivotry: {}", error.what()));
  }
}

void Invariants::checkConfinement() const {
  const QString& path = document_.path();
  if (!path.isEmpty() && QFileInfo(path).absoluteDir() != QDir::current()) {
    throw Broken("The model's file is outside the scratch folder: " + path.toStdString());
  }
  for (const Item* item : document_.model().items()) {
    for (std::size_t row = 0; row < item->values.size(); ++row) {
      if (const SubroutineFile* file = subroutineFileIn(item->values[row]);
          file && file->isLoaded()) {
        throw Broken("A subroutine has been trusted: " + file->name());
      }
    }
  }
}

void Invariants::rewind() {
  const std::string presentText = writeModel(document_.model());
  int count = 0;
  for (; document_.history().canUndo(); ++count) {
    const std::uint64_t before = document_.model().revision();
    document_.undo();
    if (document_.model().revision() == before) {
      throw Broken("Undo is offered, and does nothing.");
    }
  }
  requireSameText(firstText_, writeModel(document_.model()),
                  "Undoing everything does not give the first model");
  for (; count > 0; --count) {
    document_.redo();
  }
  requireSameText(presentText, writeModel(document_.model()),
                  "Redoing everything does not give the last model");
}

}  // namespace pivotry::monkey
