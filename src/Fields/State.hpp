// A state is a field, a set of tracers, or a struct that lists such states:
//
//     struct State {
//       Field<double, Space> h;
//       Field<UV<double>, Space> u;
//       auto fields() const { return std::tie(h, u); }
//     };
#pragma once

#include <lobatto/Core/Error.hpp>
#include <lobatto/Fields/Field.hpp>
#include <tuple>

namespace lobatto {
namespace detail {

template <class T>
concept FieldLike = std::is_base_of_v<FieldBase<typename T::Value, typename T::Space>, T>;

/// References to the fields of a state that is not const, however deeply they are nested.
template <class State>
auto tie_fields(State& state) {
  if constexpr (FieldLike<State>) {
    return std::tie(state);
  } else if constexpr (requires { state.fields(); }) {
    return std::apply(
        []<class... Member>(Member&&... members) {
          static_assert((std::is_lvalue_reference_v<Member> && ...),
                        "fields() must return std::tie of the members.");
          return std::tuple_cat(tie_fields(const_cast<std::remove_cvref_t<Member>&>(members))...);
        },
        state.fields());
  } else {
    static_assert(FieldLike<State>,
                  "A state lists its fields: auto fields() const { return std::tie(h, u); }");
  }
}

/// Handles to all the fields of some states.
template <class... States>
auto fields_of(States... states) {
  return std::apply([](const auto&... fields) { return tuple_of(fields...); },
                    std::tuple_cat(tie_fields(states)...));
}

template <class... States>
using FieldsOf = decltype(fields_of(std::declval<States>()...));

/// A state with the same members, and zeros in new fields whose labels end in `suffix`.
template <class State>
State zeros_like(State state, const std::string& suffix) {
  std::apply([&](auto&... fields) { ((fields = similar_to(fields, fields.label() + suffix)), ...); },
             tie_fields(state));
  return state;
}

/// The storage of a field that has all of it.
template <class AnyField>
Handle<Storage> whole_storage_of(const AnyField& field) {
  if (members_of(field) != storage_of(field).contents.members)
    throw Error("a state lists the set of tracers '" + field.label() + "' whole, not one of them");
  if (&storage_of(field).whole() != &storage_of(field))
    throw Error("a state lists whole fields, not '" + field.label() + "': clone it first");
  return storage_handle_of(field);
}

template <class AnyField>
void copy_values(const AnyField& to, const AnyField& from) {
  if constexpr (Lazy<AnyField>) {
    to[all] = from;
  } else {
    for (int k = 0; k < from.size(); ++k) to[k][all] = from[k];
  }
}

template <class State>
void copy_state(State to, State from) {
  std::apply(
      [&](const auto&... targets) {
        std::apply([&](const auto&... sources) { (copy_values(targets, sources), ...); }, tie_fields(from));
      },
      tie_fields(to));
}

}  // namespace detail

/// Calls f on each field and set of tracers of a state, in the order of its list.
template <class State, class F>
void for_each_field(State state, const F& f) {
  std::apply([&](const auto&... fields) { (f(fields), ...); }, detail::tie_fields(state));
}

/// A state whose fields are new, and hold the same values.
template <class State>
State clone(const State& state) {
  State copy = detail::zeros_like(state, "");
  detail::copy_state(copy, state);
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
