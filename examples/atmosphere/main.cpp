#include <common/Variants.hpp>

#include "Setup.hpp"

int main(int argc, char** argv) {
  lobatto::RunSettings defaults;
  defaults.ne = 0;
  defaults.stepper = "ars343";
  defaults.imex = true;
  defaults.has_levels = true;
  lobatto::Program program("atmosphere", "A dry non-hydrostatic atmosphere, on the sphere or in a slice.",
                           defaults);
  atmosphere::Setup setup;
  setup.add_to(program.options());
  Variants<atmosphere::Setup> variants(program);
  return program.run(argc, argv, [&] {
    setup.complete(program);
    variants.simulate(setup);
  });
}
