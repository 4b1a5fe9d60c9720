#pragma once

#include <QElapsedTimer>
#include <QObject>
#include <chrono>
#include <cstdint>
#include <stdexcept>
#include <string>

namespace pivotry {
class Document;
}

namespace pivotry::monkey {

struct Broken : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// What must hold of a document, whatever the user does. The checks throw Broken.
class Invariants : public QObject {
 public:
  Invariants(Document& document, std::chrono::seconds patience);

  /// The model saves and loads to itself, the selection exists, and the solver takes up each edit.
  /// Its file is in the working folder, and none of its code is trusted.
  void check();

  /// Undoing everything gives the model that was opened, and redoing it gives the present one.
  void rewind();

 private:
  void checkSaving() const;
  void checkConfinement() const;

  Document& document_;
  std::chrono::milliseconds patience_;
  std::string firstText_;
  std::uint64_t checkedRevision_ = 0;
  QElapsedTimer sinceSolverKeptUp_;
};

}  // namespace pivotry::monkey
