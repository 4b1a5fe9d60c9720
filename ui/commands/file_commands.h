#pragma once

#include <QDateTime>
#include <QObject>
#include <QString>
#include <memory>

class QMenu;
class QToolBar;
class QWidget;

namespace pivotry {

class Document;
class ScriptSession;
class Viewport;
struct ImportOptions;
struct ImportRecord;
struct StoredScene;
struct System;

/// Opening and saving models, with the questions that go with that.
class FileCommands : public QObject {
  Q_OBJECT

 public:
  FileCommands(QWidget& window, Document& document, Viewport& viewport, ScriptSession& scripts);

  void addOpenCommands(QMenu& menu, QToolBar& toolBar);
  void addSaveCommands(QMenu& menu, QToolBar& toolBar);
  void addExamples(QMenu& menu);

  /// Returns whether another model may take the place of this one, and offers to save any changes.
  bool mayOpenAnother();

  /// Offers to save any changes. Returns false if the user wants to stay with the model.
  bool mayLeaveModel();

  /// Reads the file on another thread. If it is refused or cancelled, the open model stays.
  /// A script is run. Unlike the commands below, it asks nothing about unsaved changes.
  void open(const QString& path);

  /// The same for a model file, with the choices that another format leaves open.
  void openWith(const QString& path, const ImportOptions& options);

  /// Opens what a picture carries, as a model without a file, and runs it to the picture's instant.
  void showScene(const StoredScene& scene, const std::shared_ptr<const System>& system,
                 const QString& name);

  void openBlank();
  void chooseAndOpen();
  void openExample(const QString& name);

  /// If the model has code or subroutine files that are not trusted, asks the user whether to run
  /// it.
  void offerToRunCode();

 Q_SIGNALS:
  /// A model that the user has chosen is open, or a script has been started.
  void opened();

  /// The model that has just been opened came from a file of another format.
  void imported(const pivotry::ImportRecord& record);

  /// The model is about to be saved, or offered for that. What is only on show should leave it.
  void aboutToKeepModel();

 private:
  void openPicture(const QString& path);
  bool save();
  bool saveAs();
  bool saveTo(QString path);
  QString askForPlace();

  QWidget& window_;
  Document& document_;
  Viewport& viewport_;
  ScriptSession& scripts_;
  QMetaObject::Connection sceneAwaitsTrust_;
  QDateTime timeOfFile_;  // When the document's file was written, as last opened or saved here.
};

}  // namespace pivotry
