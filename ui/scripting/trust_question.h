#pragma once

class QWidget;

namespace pivotry {

class Document;

/// Shows the code that the open model carries, and asks whether it may run. The default is no.
bool askWhetherToTrust(const Document& document, QWidget& window);

}  // namespace pivotry
