// The module `_pivotry_window`. python/pivotry/_studio/window.py says what each function does.

#include <map>

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "app/python/script_window.h"
#include "python/bindings/module.h"

namespace py = pybind11;

namespace pivotry::embedded {
namespace {

ScriptWindow* scriptWindow = nullptr;

ScriptWindow& window() {
  if (scriptWindow == nullptr) {
    throw std::logic_error("there is no window");
  }
  return *scriptWindow;
}

void showActivity(const std::string& name) {
  static const std::map<std::string, Activity> activities = {{"running", Activity::Running},
                                                             {"solving", Activity::Solving},
                                                             {"paused", Activity::Paused},
                                                             {"waiting", Activity::Waiting},
                                                             {"replaying", Activity::Replaying}};
  window().link().post(activities.at(name));
}

std::vector<std::string> takeRequests(double timeout) {
  static const std::map<ScriptRequest, std::string> names = {{ScriptRequest::Toggle, "toggle"},
                                                             {ScriptRequest::Proceed, "proceed"},
                                                             {ScriptRequest::Close, "close"}};
  const auto deadline = Pacer::Clock::now() + std::chrono::duration_cast<Pacer::Clock::duration>(
                                                  std::chrono::duration<double>(timeout));
  Queue<ScriptRequest>& queue = window().link().requests;
  std::vector<std::string> requests;
  for (const ScriptRequest request :
       timeout > 0 ? queue.waitAndTakeAll(deadline) : queue.takeAll()) {
    requests.push_back(names.at(request));
  }
  return requests;
}

void define(py::module_& module) {
  using WithoutGil = py::call_guard<py::gil_scoped_release>;
  module.def("may_open", [] { return scriptWindow != nullptr && scriptWindow->mayOpen(); });
  module.def(
      "open", [] { return scriptWindow != nullptr && scriptWindow->open(); }, WithoutGil());
  module.def("close", [] { window().close(); });
  module.def(
      "show_model", [](const Model& model) { window().showModel(model); }, WithoutGil());
  module.def("show_snapshot", [](const Snapshot& snapshot, bool isMoving) {
    window().showSnapshot(snapshot, isMoving);
    python::releaseUserFunctions();  // The window's own run has to end its step to give way.
  });
  module.def("show_solution", [](std::vector<Snapshot> instants, double period, bool playsAtOnce) {
    window().showSolution(std::move(instants), period, playsAtOnce);
    python::releaseUserFunctions();
  });
  module.def("show_activity", showActivity);
  module.def("take_requests", takeRequests, WithoutGil());
  module.def("look_from", [](const std::array<double, 3>& direction) {
    window().link().post(LookRequest{direction});
  });
  module.def("save_picture",
             [](const std::string& path) { window().link().post(PictureRequest{path}); });
  module.def("write", [](const std::string& text, bool isError) {
    window().link().post(PrintedText{text, isError});
  });
}

}  // namespace

void setScriptWindow(ScriptWindow* window) {
  scriptWindow = window;
}

}  // namespace pivotry::embedded

PYBIND11_MODULE(_pivotry_window, module) {  // NOLINT
  pivotry::embedded::define(module);
}
