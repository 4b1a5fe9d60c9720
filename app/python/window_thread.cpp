#include "app/python/window_thread.h"

#include <QApplication>
#include <csignal>
#include <filesystem>

#include <unistd.h>

#include "app/display.h"
#include "ui/document.h"
#include "ui/main_window.h"
#include "ui/plain_text.h"

namespace pivotry::embedded {

WindowThread::WindowThread(const std::string& script, bool isWanted)
    : script_(std::filesystem::absolute(script)),
      mayOpen_(isWanted && hasScreen()),
      process_(getpid()),
      scriptThread_(pthread_self()) {}

WindowThread::~WindowThread() {
  if (!gui_.joinable()) {
    return;
  }
  if (getpid() != process_) {  // A forked child has no such thread.
    gui_.detach();
    return;
  }
  // This also ends a dialog.
  QMetaObject::invokeMethod(
      qApp, [] { QCoreApplication::exit(); }, Qt::QueuedConnection);
  gui_.join();
}

bool WindowThread::open() {
  if (mayOpen_ && !gui_.joinable()) {
    std::promise<bool> hasStarted;
    std::future<bool> answer = hasStarted.get_future();
    gui_ = std::thread([this, promise = std::move(hasStarted)]() mutable { runGui(promise); });
    mayOpen_ = answer.get();
    if (!mayOpen_) {
      gui_.detach();
    }
  }
  if (mayOpen_) {
    link().post(WindowRequest{true});
  }
  return mayOpen_;
}

void WindowThread::close() {
  link().post(WindowRequest{false});
}

void WindowThread::interrupt() {
  pthread_kill(scriptThread_, SIGINT);
}

void WindowThread::runGui(std::promise<bool>& hasStarted) {
  // Ctrl-C must wake the script from a sleep. The threads that Qt starts inherit this.
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);

  const std::unique_ptr<QApplication> application = startQt([&hasStarted] {
    hasStarted.set_value(false);
    while (true) {  // Qt would abort the script if this returned.
      pause();
    }
  });
  QApplication::setQuitOnLastWindowClosed(false);
  Document document;
  MainWindow window(document, *this);
  window.scripts().attachTo(toQt(script_));
  hasStarted.set_value(true);
  QApplication::exec();
}

}  // namespace pivotry::embedded
