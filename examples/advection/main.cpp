#include <common/Variants.hpp>

#include "Setup.hpp"

int main(int argc, char** argv) {
  lobatto::RunSettings defaults;
  defaults.ne = 20;
  lobatto::Program program("advection", "A tracer in a deformational flow on the cubed sphere.", defaults);
  advection::Setup setup;
  setup.add_to(program.options());
  Variants<advection::Setup> variants(program);
  return program.run(argc, argv, [&] { variants.simulate(setup); });
}
