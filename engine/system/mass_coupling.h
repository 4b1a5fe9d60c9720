#pragma once

#include "engine/system/system.h"

// What the blocks of the mass matrix off its diagonal add. A motion x is a function that gives each
// node's six components, of which only the translation counts.

namespace pivotry {

/// One for each pair of nodes. Two that cancel are left out, as between equal elements in a row.
std::vector<MassCoupling> mergedByNodes(std::vector<MassCoupling> couplings);

/// Calls `add(node, part)` for each part of M x.
template <class Motion, class Add>
void addCoupledMomenta(const System& system, const Motion& x, const Add& add) {
  for (const MassCoupling& coupling : system.massCouplings) {
    add(coupling.first, Vec3(coupling.mass * x(coupling.second).template head<3>()));
    add(coupling.second, Vec3(coupling.mass * x(coupling.first).template head<3>()));
  }
}

/// Their part of aᵀ M b.
template <class First, class Second>
double coupledMassProduct(const System& system, const First& a, const Second& b) {
  double product = 0;
  addCoupledMomenta(system, b, [&](int node, const Vec3& part) {
    product += a(node).template head<3>().dot(part);
  });
  return product;
}

}  // namespace pivotry
