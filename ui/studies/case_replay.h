#pragma once

#include <QObject>
#include <optional>

#include "engine/study/study.h"

namespace pivotry {

class Document;

/// Runs a study's case in the view. The case is one step of the document's history, which is taken
/// back when the replay ends. An undo ends it too, and so does an edit of the named parameters.
class CaseReplay : public QObject {
  Q_OBJECT

 public:
  CaseReplay(Document& document, QObject* parent);

  /// In place of any other. Throws InputError if the case does not compile.
  void show(const Study& study, std::size_t index);
  void end();

  bool isActive() const { return models_.has_value(); }

  /// The document's, less what the replay has changed.
  Model usersModel() const;

 Q_SIGNALS:
  void ended();

 private:
  struct Models {
    Model own;
    Model shown;
  };

  void followModel();
  void startFromEquilibrium();

  Document& document_;
  std::optional<Models> models_;
  bool awaitsEquilibrium_ = false;
};

}  // namespace pivotry
