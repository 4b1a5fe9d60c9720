#pragma once

namespace pivotry {

constexpr int exitSuccess = 0;
constexpr int exitFailure = 1;
constexpr int exitBadInput = 2;
constexpr int exitInterrupted = 130;

}  // namespace pivotry
