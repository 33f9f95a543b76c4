#include <lobatto/Simulation/Options.hpp>

namespace lobatto {

Option Option::at_least(double lowest) {
  entry_->lowest = lowest;
  entry_->lowest_allowed = true;
  return *this;
}

Option Option::above(double bound) {
  entry_->lowest = bound;
  entry_->lowest_allowed = false;
  return *this;
}

Option Option::at_most(double highest) {
  entry_->highest = highest;
  return *this;
}

Option Option::one_of(std::vector<std::string> choices) {
  entry_->choices = std::move(choices);
  return *this;
}

Option Option::in_group(std::string group) {
  entry_->group = std::move(group);
  return *this;
}

Option Option::on_restart(OnRestart rule) {
  entry_->on_restart = rule;
  return *this;
}

}  // namespace lobatto
