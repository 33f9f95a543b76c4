// A dry, compressible, non-hydrostatic and shallow atmosphere, on the sphere or in a slice, over any terrain.
#pragma once

#include <optional>

#include "Forcings.hpp"
#include "Horizontal.hpp"
#include "Vertical.hpp"

namespace atmosphere {

/// The model that `ImexStepper` advances.
template <class Space>
struct Atmosphere {
  using Y = State<Space>;

  Horizontal<Space> across;
  Vertical<Space> upright;
  std::optional<Diffusion<Space>> diffusion{};
  std::optional<Sponge<Space>> sponge{};
  std::optional<HeldSuarez<Space>> climate{};

  void explicit_tendency(const Y& dy, const Y& y, double /*time*/) const {
    across.tendency(dy, y, false);
    if (diffusion) diffusion->add(dy, y);
    if (sponge) sponge->add(dy, y);
    if (climate) climate->add(dy, y);
  }

  void implicit_tendency(const Y& dy, const Y& y, double /*time*/) const { upright.tendency(dy, y); }

  void newton_step(const Y& next, const Y& y, const Y& start, double /*time*/, double tau) const {
    upright.newton_step(next, y, start, tau);
  }

  void after_dss(const Y& y, double /*time*/) const { upright.follow_ends(y); }
};

}  // namespace atmosphere
