#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "engine/model/code.h"

namespace pivotry::test {

/// Stands in for a function of a script. It takes the time, and gives its first result.
class TestCode final : public CodeFunction {
 public:
  using Body = std::function<double(double time)>;

  TestCode(Body body, std::string name, std::string whyNameless = {})
      : CodeFunction(std::move(name), std::move(whyNameless)), body_(std::move(body)) {}

  void evaluate(std::span<const double> arguments, std::span<double> results) const override {
    results[0] = body_(arguments[0]);
  }

  FunctionPointer boundTo(const FunctionSite& /*site*/) const override {
    return std::make_shared<TestCode>(body_, name());
  }

 private:
  Body body_;
};

inline FunctionPointer code(TestCode::Body body, std::string name = "function") {
  return std::make_shared<TestCode>(std::move(body), std::move(name));
}

}  // namespace pivotry::test
