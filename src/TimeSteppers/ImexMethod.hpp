#pragma once

#include <lobatto/TimeSteppers/Tableau.hpp>
#include <string>
#include <vector>

namespace lobatto {

/// An additive Runge–Kutta method for y′ = X + G: explicit in X, and diagonally implicit in G.
class ImexMethod {
 public:
  /// `blends` are the β of a strong-stability-preserving form of the explicit part, in which each stage takes
  /// one Euler step from the last and blends it with the step's start. Only that form keeps a limiter's
  /// bounds.
  ImexMethod(Tableau explicit_part, Tableau implicit_part, std::vector<double> blends = {});

  /// The methods of Ascher, Ruuth and Spiteri (1997), of second and third order. They damp stiff modes.
  static ImexMethod ars222();
  static ImexMethod ars343();
  /// The third-order method of Conde, Gottlieb, Grant and Shadid (2017), whose explicit part is SSPRK33.
  static ImexMethod ssp333();

  /// Those three, and the explicit "ssprk33" and "rk4", which take G explicitly too.
  static std::vector<std::string> names();
  static ImexMethod named(const std::string& name);

  [[nodiscard]] int stages() const { return explicit_.stages(); }
  [[nodiscard]] const Tableau& explicit_part() const { return explicit_; }
  [[nodiscard]] const Tableau& implicit_part() const { return implicit_; }
  [[nodiscard]] const std::vector<double>& blends() const { return blends_; }

 private:
  Tableau explicit_;
  Tableau implicit_;
  std::vector<double> blends_;
};

/// How a stepper solves its implicit stages.
struct Newton {
  /// Without a tolerance, it takes exactly this many. With one it may stop sooner, and fails if they do not
  /// do.
  int iterations = 1;
  /// A field has converged when no value changes by more than relative × its largest value + absolute.
  double relative_tolerance = 0;
  double absolute_tolerance = 0;

  /// Throws an `Error` if it makes no sense.
  void check() const;
};

}  // namespace lobatto
