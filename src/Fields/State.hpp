// A state is a field, a set of tracers, or a struct that lists such states:
//
//     struct State {
//       Field<double, Space> h;
//       Field<UV<double>, Space> u;
//       auto fields() const { return std::tie(h, u); }
//     };
#pragma once

#include <lobatto/Fields/detail/StateFields.hpp>

namespace lobatto {

/// Calls f on each field and set of tracers of a state, in the order of its list.
template <class State, class F>
void for_each_field(State state, const F& f) {
  std::apply([&](const auto&... fields) { (f(fields), ...); }, detail::tie_fields(state));
}

/// Sets each field of a state to the values of another's.
template <class State>
void copy_state(State to, State from) {
  std::apply(
      [&](const auto&... targets) {
        std::apply([&](const auto&... sources) { (detail::copy_values(targets, sources), ...); },
                   detail::tie_fields(from));
      },
      detail::tie_fields(to));
}

/// A state whose fields are new, and hold the same values.
template <class State>
State clone(const State& state) {
  State copy = detail::zeros_like(state, "");
  copy_state(copy, state);
  return copy;
}

/// A field with another label, and the same values in memory of its own.
template <detail::FieldLike AnyField>
AnyField clone(const AnyField& field, const std::string& label) {
  AnyField copy = similar_to(field, label);
  detail::copy_values(copy, field);
  return copy;
}

}  // namespace lobatto
