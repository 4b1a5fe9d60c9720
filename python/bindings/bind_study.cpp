#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include "engine/study/case_file.h"
#include "engine/study/job.h"
#include "engine/study/study_curves.h"
#include "engine/study/study_run.h"
#include "engine/study/study_table.h"
#include "engine/study/worker_process.h"
#include "python/bindings/module.h"

namespace py = pybind11;

namespace pivotry::python {
namespace {

using WithoutGil = py::call_guard<py::gil_scoped_release>;

struct Stop {
  std::atomic<bool> isRequested = false;
};

// An executor's task. None if it was stopped.
std::optional<std::string> solveJob(const std::string& line, const Stop& stop, double timeLimit) {
  const auto solve = [&](const CaseWatch& watch) {
    const Job job = readJob(line);
    return job.hasCode ? WorkerProcess().solve(line, watch)
                       : solveCase(job.model, job.procedure, watch);
  };
  const std::optional<CaseResult> result = supervise(solve, stop.isRequested, timeLimit);
  return result ? std::optional(writeResult(*result)) : std::nullopt;
}

std::vector<std::string> textsOf(const std::vector<Diagnostic>& messages) {
  std::vector<std::string> texts;
  texts.reserve(messages.size());
  for (const Diagnostic& message : messages) {
    texts.push_back(describe(message));
  }
  return texts;
}

// A message may quote bytes that are not UTF-8.
py::str toText(const std::string& bytes) {
  return py::reinterpret_steal<py::str>(
      PyUnicode_DecodeUTF8(bytes.data(), std::ssize(bytes), "replace"));
}

// In the order of the table's headings.
py::list rowOf(const StudyTable& table, std::size_t index) {
  const CaseResult* result = table.resultOf(index);
  py::list row;
  row.append(toText(table.study().cases().nameOf(index)));
  for (const double value : table.study().cases()[index]) {
    row.append(value);
  }
  row.append(table.statusOf(index));
  row.append(toText(result != nullptr ? result->reason : ""));
  for (std::size_t measure = 0; measure < table.measures().size(); ++measure) {
    row.append(table.value(index, measure));
  }
  row.append(toText(result != nullptr ? result->warnings : ""));
  return row;
}

py::dict failuresOf(const StudyTable& table) {
  py::dict reasons;
  for (std::size_t index = 0; index < table.size(); ++index) {
    const CaseResult* result = table.resultOf(index);
    if (result != nullptr && result->status != CaseStatus::Solved) {
      reasons[py::int_(index)] = toText(result->reason);
    }
  }
  return reasons;
}

void bindCases(py::module_& module) {
  py::class_<Variable>(module, "Variable")
      .def_property_readonly("name", &Variable::name)
      .def_property_readonly("unit", &Variable::unit);

  py::class_<Cases>(module, "Cases")
      .def_readonly("variables", &Cases::variables)
      .def("__len__", &Cases::size)
      .def("curves_along", curvesAlong)
      .def("spans_decades", spansDecades)
      .def("richest_variable", richestVariable);

  module.def("vary", py::overload_cast<const Model&, const std::string&, std::string_view>(vary));
  module.def("tabulate", tabulate);
  module.def("load_cases", loadCases);
}

void bindPlan(py::module_& module) {
  py::enum_<CaseAnalysis>(module, "CaseAnalysis")
      .value("Dynamics", CaseAnalysis::Dynamics)
      .value("Statics", CaseAnalysis::Statics)
      .value("DynamicsFromEquilibrium", CaseAnalysis::DynamicsFromEquilibrium);

  py::class_<Study, std::shared_ptr<Study>>(module, "Study")
      .def(py::init([](const Model& model, const std::vector<Cases>& parts, CaseAnalysis analysis,
                       std::string_view measureFrom, const std::filesystem::path& origin) {
        return Study(model, combine(parts), {analysis, readMeasuringTime(model, measureFrom)},
                     origin);
      }))
      .def_property_readonly("cases", &Study::cases)
      .def("job", writeJob)
      .def("changed_file", [](const Study& study) { return toText(study.changedFile()); })
      .def("subroutines", &Study::subroutines)
      .def("warnings", [](const Study& study) { return textsOf(study.warnings()); });

  module.def("files_of_subroutine", filesOfSubroutine);
}

void bindResults(py::module_& module) {
  py::class_<Tally>(module, "Tally")
      .def_readonly("cases", &Tally::cases)
      .def_readonly("failed", &Tally::failed)
      .def_property_readonly("finished", &Tally::finished)
      .def("__str__", py::overload_cast<const Tally&>(describe));

  py::class_<Ledger, std::shared_ptr<Ledger>>(module, "Ledger")
      .def(py::init<std::shared_ptr<Study>>())
      .def("open_journal", &Ledger::openJournal)
      .def("close_journal", &Ledger::closeJournal)
      .def("reopen_cases", &Ledger::reopenCases)
      .def("record", [](Ledger& ledger, std::size_t index,
                        std::string_view line) { ledger.record(index, readResult(line)); })
      .def("tally", &Ledger::tally)
      .def("take_messages", [](Ledger& ledger) { return textsOf(ledger.takeMessages()); });

  py::class_<StudyTable>(module, "StudyTable")
      .def(py::init<const Ledger&>())
      .def("headings", &StudyTable::headings)
      .def("row", rowOf)
      .def("failures", failuresOf)
      .def("find_measure", &StudyTable::findMeasure)
      .def("first_telling_measure", firstTellingMeasure)
      .def("save_csv",
           [](const StudyTable& table, const std::filesystem::path& path) { table.saveCsv(path); });
}

void bindSolving(py::module_& module) {
  py::class_<StudyRun>(module, "StudyRun")
      .def(py::init([](std::shared_ptr<Ledger> ledger, int jobs, double timeLimit) {
        return std::make_unique<StudyRun>(std::move(ledger), RunLimits{jobs, timeLimit});
      }))
      .def("cancel", &StudyRun::cancel)
      .def(
          "wait_for_end",
          [](StudyRun& run, int milliseconds) {
            return run.waitForEnd(std::chrono::milliseconds(milliseconds));
          },
          WithoutGil());

  py::class_<Stop>(module, "Stop").def(py::init<>()).def("request", [](Stop& stop) {
    stop.isRequested = true;
  });

  py::class_<Job>(module, "Job")
      .def(py::init(&readJob))
      .def_readwrite("model", &Job::model)
      .def_readonly("origin", &Job::origin)
      .def(
          "solve_here",
          [](const Job& job) {
            const CaseResult result = solveCase(job.model, job.procedure, [](double /*share*/) {});
            std::fflush(nullptr);  // What a library has printed. The process ends without doing so.
            return writeResult(result);
          },
          WithoutGil());

  module.def("solve_job", solveJob, WithoutGil());
  module.def("failed_result", [](const std::string& reason) {
    return writeResult({CaseStatus::Failed, reason});
  });
  module.def("lost_result", [](const std::string& reason) {
    return writeResult({CaseStatus::Lost, reason});
  });
  module.def("set_worker_command", setWorkerCommand);
}

}  // namespace

void bindStudy(py::module_& module) {
  bindCases(module);
  bindPlan(module);
  bindResults(module);
  bindSolving(module);
}

}  // namespace pivotry::python
