#pragma once

#include <QString>
#include <functional>

#include "engine/system/system.h"

class QProgressDialog;
class QWidget;

// The dialogs that the commands on files share.

namespace pivotry {

class Document;

void showError(QWidget& window, const QString& summary, const QString& details);

/// Says why the model was not saved. Returns whether the user wants to try another place.
bool offerAnotherPlace(QWidget& window, const QString& reason);

/// Asks before something that cannot be undone. The default is to leave things as they are.
bool confirm(QWidget& window, const QString& question, const QString& yes, const QString& no);

/// Proposes the document's folder and title. Returns nothing if the user cancels.
QString askWhereToSave(QWidget& window, const Document& document, const QString& title,
                       const QString& filter, const QString& suffix);

/// It appears only if the work takes a while. The caller deletes it.
QProgressDialog* showProgress(QWidget& window, const QString& text);

/// Calls `read` and compiles its model on another thread, and then calls `take` on this one. If the
/// model is refused, the user is told `failure` and the reasons instead. The user can cancel.
void readInBackground(QWidget& window, const QString& failure,
                      std::function<Model(const Checkpoint&)> read,
                      std::function<void(const SystemPointer&)> take);

}  // namespace pivotry
