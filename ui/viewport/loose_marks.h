#pragma once

namespace pivotry {

class Document;
class Viewport;

/// From now on, while the model stands at its start, bodies with no tie to the ground carry a tag.
void markLooseBodies(Document& document, Viewport& viewport);

}  // namespace pivotry
