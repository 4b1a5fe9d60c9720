#include "ui/studies/study_setup.h"

#include <QCryptographicHash>
#include <QSettings>

#include <fmt/core.h>

#include "engine/model/code.h"
#include "engine/model/settings.h"
#include "engine/study/case_file.h"

namespace pivotry {
namespace {

std::string valuesOf(const StudySetup::Variation& variation) {
  if (variation.spacing == StudySetup::List) {
    return variation.list.toStdString();
  }
  return fmt::format("{}:{}:{}{}", variation.from.toStdString(), variation.to.toStdString(),
                     variation.count, variation.spacing == StudySetup::Logarithmic ? ":log" : "");
}

Cases casesOf(const StudySetup& setup, const Model& model) {
  std::vector<Cases> parts;
  if (!setup.caseFile.isEmpty()) {
    parts.push_back(loadCases(model, setup.caseFile.toStdString()));
  }
  for (const StudySetup::Variation& variation : setup.variations) {
    parts.push_back(vary(model, variation.name.toStdString(), valuesOf(variation)));
  }
  Cases cases = combine(parts);
  if (cases.size() > mostCasesInWindow) {
    throw InputError(
        fmt::format("{} cases are more than the window's {}. Take fewer, or use 'pivotry sweep'.",
                    cases.size(), mostCasesInWindow));
  }
  return cases;
}

// A path has slashes, which would make groups of their own.
QString groupOf(const QString& key) {
  return "studies/" + QCryptographicHash::hash(key.toUtf8(), QCryptographicHash::Sha1).toHex();
}

}  // namespace

StudyPointer planStudy(const StudySetup& setup, const Model& model, const QString& path) {
  if (hasUnloadedCode(model)) {
    throw InputError("the model's code is not trusted yet. Run the model once, and you are asked.");
  }
  const bool isDynamic = setup.analysis != CaseAnalysis::Statics;
  ModelEdit edit(model);
  if (isDynamic && !setup.endTime.trimmed().isEmpty()) {
    edit.setSetting("timeIntegration.endTime", setup.endTime.toStdString());
    resolveSettings(edit.result());
  }
  Procedure procedure{setup.analysis};
  if (isDynamic && !setup.measureFrom.trimmed().isEmpty()) {
    procedure.measureFrom = readMeasuringTime(model, setup.measureFrom.toStdString());
  }
  return std::make_shared<Study>(edit.result(), casesOf(setup, model), procedure,
                                 path.toStdString());
}

void storeSetup(const QString& key, const StudySetup& setup) {
  QSettings settings;
  settings.remove(groupOf(key));
  settings.beginGroup(groupOf(key));
  settings.setValue("caseFile", setup.caseFile);
  settings.setValue("analysis", static_cast<int>(setup.analysis));
  settings.setValue("endTime", setup.endTime);
  settings.setValue("measureFrom", setup.measureFrom);
  settings.beginWriteArray("variations");
  for (int index = 0; index < std::ssize(setup.variations); ++index) {
    const StudySetup::Variation& variation = setup.variations[index];
    settings.setArrayIndex(index);
    settings.setValue("name", variation.name);
    settings.setValue("spacing", static_cast<int>(variation.spacing));
    settings.setValue("from", variation.from);
    settings.setValue("to", variation.to);
    settings.setValue("count", variation.count);
    settings.setValue("list", variation.list);
  }
  settings.endArray();
}

std::optional<StudySetup> storedSetup(const QString& key) {
  QSettings settings;
  settings.beginGroup(groupOf(key));
  if (!settings.contains("analysis")) {
    return std::nullopt;
  }
  const auto text = [&](const char* name) { return settings.value(name).toString(); };
  const auto oneOfThree = [&](const char* name) { return std::clamp(text(name).toInt(), 0, 2); };
  StudySetup setup{.caseFile = text("caseFile"),
                   .analysis = static_cast<CaseAnalysis>(oneOfThree("analysis")),
                   .endTime = text("endTime"),
                   .measureFrom = text("measureFrom")};
  const int count = settings.beginReadArray("variations");
  for (int index = 0; index < count; ++index) {
    settings.setArrayIndex(index);
    setup.variations.push_back({text("name"),
                                static_cast<StudySetup::Spacing>(oneOfThree("spacing")),
                                text("from"), text("to"), text("count").toInt(), text("list")});
  }
  settings.endArray();
  return setup;
}

}  // namespace pivotry
