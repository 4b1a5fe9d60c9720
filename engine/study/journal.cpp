#include "engine/study/journal.h"

#include <cerrno>
#include <limits>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include "engine/core/text.h"
#include "engine/io/files.h"
#include "engine/study/result_json.h"

namespace pivotry {
namespace {

constexpr std::string_view opening = R"({"pivotryJournal":)";

std::string headerOf(const Study& study) {
  return toLine({{"pivotryJournal", journalFormatNumber},
                 {"study", study.fingerprint()},
                 {"cases", study.cases().size()}});
}

bool fits(const CaseResult& result, const Study& study) {
  if (result.status != CaseStatus::Solved) {
    return result.status == CaseStatus::Failed;
  }
  return result.values.size() == result.outputs->size() * study.procedure().measureCount();
}

}  // namespace

Journal::Journal(std::filesystem::path path, const Study& study, bool restarts, Contents& found)
    : path_(std::move(path)) {
  open();
  const std::string text = readFile(path_, std::numeric_limits<std::size_t>::max());
  if (!text.starts_with(opening) && !opening.starts_with(text)) {
    throw InputError(fmt::format("'{}' is not the journal of a study. Move it, or name another.",
                                 path_.string()));
  }
  // What follows the last line's end was being written when the program died.
  const std::string_view whole = std::string_view(text).substr(0, text.rfind('\n') + 1);
  const std::string_view header = whole.substr(0, whole.find('\n') + 1);
  const std::string_view lines = whole.substr(header.size());
  const bool resumes = !header.empty() && isJournalOf(study, header) && !restarts;
  if (resumes) {
    readResults(lines, study, found);
  } else if (!lines.empty()) {
    found.notes.push_back(
        {Severity::Note, "",
         fmt::format("{} begins anew. The earlier results are kept in '{}'.",
                     restarts ? "The study" : "The model or the study has changed, so it",
                     setAside().string())});
  }
  if (ftruncate(file_.number(), resumes ? std::ssize(whole) : 0) != 0) {
    refuseWriting(path_);
  }
  if (!resumes) {
    try {
      append(headerOf(study) + '\n');
    } catch (const InputError&) {
      unlink(path_.c_str());  // It holds nothing.
      throw;
    }
  }
}

// Closing would not free it while a forked child, such as an executor's worker, has the file too.
Journal::~Journal() {
  flock(file_.number(), LOCK_UN);
}

void Journal::add(std::size_t index, const CaseResult& result) {
  Json line = {{"case", index + 1}};
  line.update(toJson(result, lastOutputs_));
  append(toLine(line) + '\n');
  lastOutputs_ = result.outputs ? result.outputs : lastOutputs_;
}

void Journal::open() {
  file_.reset(::open(path_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
  if (file_.number() < 0) {
    refuseWriting(path_);
  }
  if (flock(file_.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw InputError(fmt::format("another study is writing '{}'. Let it end, or name another file.",
                                 path_.string()));
  }
}

void Journal::append(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(file_.number(), bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) {
      refuseWriting(path_);
    }
    bytes.remove_prefix(count < 0 ? 0 : count);
  }
}

bool Journal::isJournalOf(const Study& study, std::string_view header) const {
  const Json json = Json::parse(header, nullptr, false);
  const Json format = json.is_object() ? json.value("pivotryJournal", Json()) : Json();
  if (format.is_number() && format > journalFormatNumber) {
    throw InputError(
        fmt::format("'{}' has format {}, and this Pivotry reads up to format {}. Resume with a "
                    "newer Pivotry, or remove it.",
                    path_.string(), format.dump(), journalFormatNumber));
  }
  return trim(header) == headerOf(study);
}

void Journal::readResults(std::string_view lines, const Study& study, Contents& found) {
  int damaged = 0;
  for (std::size_t end = 0; !lines.empty(); lines.remove_prefix(end + 1)) {
    end = lines.find('\n');
    try {
      const Json line = Json::parse(lines.substr(0, end));
      const std::size_t number = line.at("case");
      CaseResult result = resultFrom(line, lastOutputs_);
      if (number < 1 || number > study.cases().size() || !fits(result, study)) {
        ++damaged;
        continue;
      }
      lastOutputs_ = result.outputs ? result.outputs : lastOutputs_;
      found.results[number - 1] = std::move(result);
    } catch (const Json::exception&) {
      ++damaged;
    }
  }
  if (damaged > 0) {
    found.notes.push_back({Severity::Warning, "",
                           fmt::format("'{}' has {}. What they held is solved again.",
                                       path_.string(), countOf(damaged, "unreadable line"))});
  }
}

std::filesystem::path Journal::setAside() {
  std::filesystem::path aside = path_.string() + ".old";
  if (std::rename(path_.c_str(), aside.c_str()) != 0) {
    refuseWriting(path_);
  }
  open();
  return aside;
}

}  // namespace pivotry
