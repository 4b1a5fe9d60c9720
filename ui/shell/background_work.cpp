#include "ui/shell/background_work.h"

#include <QPointer>
#include <QProgressBar>
#include <QProgressDialog>
#include <QTimer>
#include <atomic>

#include "ui/document.h"
#include "ui/shell/dialogs.h"
#include "ui/workers.h"

namespace pivotry {
namespace {

constexpr int millisecondsBetweenUpdates = 100;

struct SharedProgress {
  std::atomic<double> share = 0;
  std::atomic<bool> isCancelled = false;
};

struct Outcome {
  Diagnostic message;
  bool hasSucceeded = false;
};

Outcome attempt(const std::function<Diagnostic(const Progress&)>& work, SharedProgress& shared) {
  const auto failure = [](const std::string& reason) {
    return Outcome{{Severity::Error, "", "Nothing was exported: " + reason}};
  };
  try {
    return {work([&](double share) {
              shared.share = share;
              if (shared.isCancelled) {
                throw Interrupted();
              }
            }),
            true};
  } catch (const Interrupted&) {
    return {{Severity::Note, "", "The export was cancelled, and nothing was written."}};
  } catch (const std::bad_alloc&) {
    return failure("there is not enough memory for it. Choose a smaller size.");
  } catch (const std::runtime_error& error) {
    return failure(error.what());
  }
}

}  // namespace

void exportInBackground(QWidget& window, Document& document, const QString& text,
                        std::function<Diagnostic(const Progress&)> work,
                        std::function<void()> then) {
  const QPointer dialog = showProgress(window, text);
  dialog->setWindowTitle(QObject::tr("Export"));
  dialog->setMaximum(100);
  const auto shared = std::make_shared<SharedProgress>();
  const auto cancel = [shared] { shared->isCancelled = true; };
  QObject::connect(dialog, &QProgressDialog::canceled, cancel);
  QObject::connect(dialog, &QObject::destroyed, cancel);

  // The dialog's own setValue would run an event loop, within which the work could end.
  auto* timer = new QTimer(dialog);
  timer->callOnTimeout([bar = dialog->findChild<QProgressBar*>(), shared] {
    bar->setValue(static_cast<int>(100 * shared->share));
  });
  timer->start(millisecondsBetweenUpdates);

  // The dialog goes with the window, so while it lives, so does the document.
  const auto finish = [&document, dialog, then = std::move(then)](const Outcome& outcome) {
    if (dialog == nullptr) {
      return;
    }
    delete dialog;
    if (outcome.hasSucceeded && then) {
      then();
    }
    document.report(outcome.message);
  };
  inBackground([work = std::move(work), shared] { return attempt(work, *shared); }, finish);
}

}  // namespace pivotry
