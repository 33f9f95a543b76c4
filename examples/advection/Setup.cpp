#include "Setup.hpp"

#include <cmath>
#include <common/StableStep.hpp>
#include <vector>

#include "Cases.hpp"

namespace advection {

void Setup::add_to(lobatto::Options& options) {
  std::vector<std::string> names;
  for (const auto& [name, tracer] : cases()) names.push_back(name);
  options.add("case", case_name, "The initial tracer").one_of(names);
  options.add("flow", flow, "The wind").one_of({"nondivergent", "divergent"});
  options.add("limiter", limiter, "The quasi-monotone limiter").one_of({"on", "off"});
  options.add("nu4", diffusion, "c in the hyperviscosity c dx^3").at_least(0).at_most(1e6);
}

double Setup::nu4(int ne, int nq) const {
  const double spacing = node_spacing(radius, ne, nq);
  return diffusion * spacing * spacing * spacing;
}

double Setup::stable_dt(int ne, int nq) const {
  // The wind must not empty an element's corner node, whose weight is 2/(Nq (Nq − 1)) along each edge. On a
  // fine mesh the faster flow does so at 109,000 s in this formula.
  const double for_wind = 96000.0 / ne / (nq * (nq - 1));
  const double laplacian = largest_laplacian(radius, ne, nq);
  return 1 / std::hypot(1 / for_wind, nu4(ne, nq) * laplacian * laplacian / 2);
}

}  // namespace advection
