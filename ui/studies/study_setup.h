#pragma once

#include <QString>
#include <vector>

#include "engine/study/study.h"

namespace pivotry {

/// The window shows every case in its table and its plot. The command takes more.
constexpr std::size_t mostCasesInWindow = 20'000;

/// What the user has typed into the dialog, whether or not it makes sense.
struct StudySetup {
  enum Spacing { Even, Logarithmic, List };

  struct Variation {
    QString name;
    Spacing spacing = Even;
    QString from;
    QString to;
    int count = 5;
    QString list;
  };

  std::vector<Variation> variations;
  QString caseFile;
  CaseAnalysis analysis = CaseAnalysis::Dynamics;
  QString endTime;  ///< These two may be empty.
  QString measureFrom;
};

/// Any thread may call it. Throws InputError.
StudyPointer planStudy(const StudySetup& setup, const Model& model, const QString& path);

/// The preferences keep the last setup for each model, by its path or its title.
void storeSetup(const QString& key, const StudySetup& setup);
std::optional<StudySetup> storedSetup(const QString& key);

}  // namespace pivotry
