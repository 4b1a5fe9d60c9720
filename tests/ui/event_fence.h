#pragma once

namespace pivotry::test {

/// Lets the window handle every event that the X server has sent so far.
void handleSentEvents();

}  // namespace pivotry::test
