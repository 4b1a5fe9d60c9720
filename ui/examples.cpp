#include "ui/examples.h"

#include <QDir>
#include <QFile>

#include "engine/io/model_file.h"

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

QString exampleTitle(QString name) {
  name.replace('-', ' ');
  return name.left(1).toUpper() + name.mid(1);
}

}  // namespace pivotry
