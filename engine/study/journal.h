#pragma once

#include <filesystem>
#include <map>
#include <vector>

#include "engine/io/descriptor.h"
#include "engine/study/study.h"

namespace pivotry {

constexpr int journalFormatNumber = 1;

/// The file from which a study resumes (docs/studies.md): one line is added for each finished case.
/// It is locked while this exists. One thread at a time may use it.
class Journal {
 public:
  /// What was found in the file.
  struct Contents {
    std::map<std::size_t, CaseResult> results;
    std::vector<Diagnostic> notes;
  };

  /// Makes the file if need be. That of another study is renamed first, and so is this one's if it
  /// `restarts`. Throws InputError if the file is in use, is no journal, or cannot be written.
  Journal(std::filesystem::path path, const Study& study, bool restarts, Contents& found);
  ~Journal();
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;

  /// Throws InputError.
  void add(std::size_t index, const CaseResult& result);

 private:
  void open();
  void append(std::string_view bytes);
  bool isJournalOf(const Study& study, std::string_view header) const;
  void readResults(std::string_view lines, const Study& study, Contents& found);
  std::filesystem::path setAside();

  std::filesystem::path path_;
  Descriptor file_;
  Headings lastOutputs_;
};

}  // namespace pivotry
