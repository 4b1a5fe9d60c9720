#include "app/python/runtime.h"

#include <csignal>
#include <filesystem>
#include <stdexcept>

#include <Python.h>
#include <fmt/core.h>

#include "python/bindings/module.h"

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" PyObject* PyInit__pivotry_window();

namespace pivotry::embedded {
namespace {

PyThreadState* mainThread = nullptr;

void check(const PyStatus& status) {
  if (PyStatus_Exception(status) != 0) {
    throw std::runtime_error(fmt::format("Python cannot start: {}. Check PYTHONHOME.",
                                         status.err_msg != nullptr ? status.err_msg : "it exited"));
  }
}

std::filesystem::path packageFolder() {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path() / "python";
}

// Ahead of PYTHONPATH, so that the package is the one that was built with this program.
void addPackageFolder() {
  const std::filesystem::path folder = packageFolder();
  if (!std::filesystem::exists(folder / "pivotry")) {
    throw std::runtime_error(fmt::format(
        "the Python package is not in {}. Keep that folder beside the program.", folder.string()));
  }
  PyObject* entry = PyUnicode_DecodeFSDefault(folder.c_str());
  PyList_Insert(PySys_GetObject("path"), 0, entry);
  Py_DECREF(entry);
}

// Returns with the GIL held. `command` is a script and its arguments, or empty.
void initialize(std::vector<std::string> command) {
  PyImport_AppendInittab("_pivotry", PyInit__pivotry);
  PyImport_AppendInittab("_pivotry_window", PyInit__pivotry_window);

  // With the interpreter's own path as its name, it finds that one's packages whatever PATH says.
  if (!command.empty()) {
    command.insert(command.begin(), "--");
  }
  command.insert(command.begin(), PIVOTRY_PYTHON_PROGRAM);
  std::vector<char*> words;
  words.reserve(command.size());
  for (std::string& word : command) {
    words.push_back(word.data());
  }
  PyConfig config;
  PyConfig_InitPythonConfig(&config);
  PyStatus status = PyConfig_SetBytesArgv(&config, std::ssize(words), words.data());
  if (PyStatus_Exception(status) == 0) {
    status = Py_InitializeFromConfig(&config);
  }
  PyConfig_Clear(&config);
  check(status);
  addPackageFolder();
}

bool prepareFor(const std::string& script) {
  PyObject* module = PyImport_ImportModule("pivotry._studio.script");
  PyObject* result =
      module == nullptr
          ? nullptr
          : PyObject_CallMethod(module, "prepare", "N", PyUnicode_DecodeFSDefault(script.c_str()));
  const bool isPrepared = result != nullptr;
  Py_XDECREF(result);
  Py_XDECREF(module);
  return isPrepared;
}

}  // namespace

void start() {
  if (Py_IsInitialized() != 0) {
    return;
  }
  // Ctrl-C stays the program's.
  const auto usualHandler = std::signal(SIGINT, SIG_DFL);
  initialize({});
  std::signal(SIGINT, usualHandler);
  mainThread = PyEval_SaveThread();
}

void finish() {
  if (mainThread != nullptr) {
    PyEval_RestoreThread(mainThread);
    mainThread = nullptr;
    Py_FinalizeEx();
  }
}

int runAsProgram(const std::string& script, const std::vector<std::string>& arguments,
                 void (*atEnd)()) {
  std::vector<std::string> command = arguments;
  command.insert(command.begin(), script);
  initialize(command);
  if (!prepareFor(script)) {
    PyErr_Print();
    throw std::runtime_error("the Python package cannot be loaded. It needs NumPy.");
  }
  Py_AtExit(atEnd);
  return Py_RunMain();
}

std::vector<std::string> studyWorkerCommand() {
  return {PIVOTRY_PYTHON_PROGRAM, "-P", packageFolder() / "pivotry/_sweep/start_worker.py"};
}

void raiseKeyboardInterrupt() {
  if (mainThread != nullptr) {
    PyErr_SetInterrupt();
  }
}

}  // namespace pivotry::embedded
