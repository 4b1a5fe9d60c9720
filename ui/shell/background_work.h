#pragma once

#include <QString>
#include <functional>

#include "render/export/export_job.h"

class QWidget;

namespace pivotry {

class Document;

/// Calls `work` on another thread, with a dialog that shows its progress and can cancel it. What it
/// returns, or why it failed, goes to the messages. After a success, `then` is called on this
/// thread.
void exportInBackground(QWidget& window, Document& document, const QString& text,
                        std::function<Diagnostic(const Progress&)> work,
                        std::function<void()> then = {});

}  // namespace pivotry
