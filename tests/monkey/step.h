#pragma once

#include <QStringList>

namespace pivotry::monkey {

/// One thing that is done to the window, as a verb and its words. A line of the log holds the
/// milliseconds since the step before and then these, with tabs between them.
///
///   action KIND                        Does nothing: the steps of one choice follow
///   press|release X Y BUTTON MODIFIERS At a point of the screen, with Qt's numbers
///   move X Y 0 MODIFIERS
///   double X Y 1 0                     A double click
///   wheel X Y NOTCHES MODIFIERS
///   key COMBINATION, type TEXT         As in "Ctrl+Z"; TEXT has \n for Enter
///   command NAME                       An action's object name, or its way through the menus
///   resize WIDTH HEIGHT
///   dock PANEL HOW [OTHER]             show, close, float, left, right, bottom, or tab
///   choose FILE, drop FILE             In the file dialog; on the window
///   dismiss                            Closes the menu or the dialog in front, or else any
///   rewind                             Undoes everything, and redoes it
using Step = QStringList;

}  // namespace pivotry::monkey
