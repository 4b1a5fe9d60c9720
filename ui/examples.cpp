#include "ui/examples.h"

#include <QDir>
#include <QFile>

#include "engine/io/model_file.h"
#include "engine/items/registry.h"
#include "engine/model/model_edit.h"

namespace pivotry {

QStringList exampleNames() {
  QStringList names;
  for (const QFileInfo& file : QDir(":/examples").entryInfoList({"*.pivotry"})) {
    names.append(file.completeBaseName());
  }
  return names;
}

Model loadExample(const QString& name) {
  QFile file(":/examples/" + name + ".pivotry");
  file.open(QFile::ReadOnly);
  return readModel(file.readAll().toStdString());
}

Model blankModel() {
  ModelEdit edit;
  edit.add(itemType("Ground"), "ground", {{"showSupports", true}});
  for (const char* setting :
       {"timeIntegration.endTime=10", "loads.drawSimplified=false", "loads.defaultSize=0.12",
        "loads.defaultRadius=0.003", "camera.target=0.25,0.25,0", "camera.distance=1.6",
        "camera.azimuth=0", "camera.elevation=0", "camera.projection=orthographic"}) {
    edit.assign(setting);
  }
  return edit.result();
}

QString exampleTitle(QString name) {
  name.replace('-', ' ');
  return name.left(1).toUpper() + name.mid(1);
}

}  // namespace pivotry
