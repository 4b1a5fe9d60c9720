#pragma once

#include "ui/scripting/interpreter.h"

namespace pivotry::test {

class NoPython : public Interpreter {
 public:
  bool takesJobs() const override { return false; }  // So the user's preferences are left alone.
  void submit(Job /*job*/) override {}
  void interrupt() override {}
  ScriptLink& link() override { return link_; }

 private:
  ScriptLink link_;
};

}  // namespace pivotry::test
