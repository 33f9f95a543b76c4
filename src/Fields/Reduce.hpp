// Reductions of fields and expressions over all ranks. Each call is one kernel, with no temporary field.
#pragma once

#include <lobatto/Fields/Field.hpp>
#include <lobatto/Fields/Geometry.hpp>
#include <lobatto/Loops/Reductions.hpp>
#include <tuple>

namespace lobatto {
namespace detail {

template <class List, class... Operands>
struct Accumulation;

template <int... I, class... Operands>
struct Accumulation<IndexList<I...>, Operands...> {
  Tuple<Operands...> operands;

  template <class Slab, class... Accumulators>
  LOBATTO_INLINE void operator()(const Slab& s, const Accumulators&... accumulators) const {
    (require_closed<Operands>(), ...);
    (offer(accumulators, evaluate(item<I>(operands), s)), ...);
  }

  template <class AnyAccumulator, class X>
  LOBATTO_INLINE static void offer(const AnyAccumulator& accumulator, const X& x) {
    if constexpr (requires { accumulator.include(x); }) {
      accumulator.include(x);
    } else {
      accumulator += x;
    }
  }
};

template <int... I, class... Rules, class... Operands>
auto reduce_all(IndexList<I...> /*requests*/, const Reduction<Rules, Operands>&... requests) {
  std::tuple<typename Rules::Result...> results{Rules::identity()...};
  const Accumulation<IndexList<I...>, Operands...> body{tuple_of(requests.operand...)};
  static_assert((std::is_same_v<typename Operands::Level, typename FirstLevel<Operands...>::type> && ...),
                "Reductions that share a pass must be on one space.");
  static_assert((!std::is_base_of_v<Clause, decltype(space_of(requests.operand))> && ...),
                "A reduction takes values at the space's own nodes: restrict_to keeps integrals.");
  byslab(space_of(requests.operand...), Evaluating<Operands...>("lobatto::reduce"),
         Reduction<Rules, typename Rules::Result>(std::get<I>(results))..., body);
  return results;
}

}  // namespace detail

/// Several reductions in one pass: `auto [mass, fastest] = reduce(Integral{h}, Max{norm(u)})`.
template <class... Requests>
  requires(requires { typename Requests::Rule; } && ...)
auto reduce(const Requests&... requests) {
  return detail::reduce_all(detail::Indices<sizeof...(Requests)>{}, requests...);
}

/// Σ f over all element nodes, shared ones once for each copy.
template <detail::Lazy F>
double sum(const F& f) {
  return std::get<0>(reduce(Sum{f}));
}

template <detail::Lazy F>
double integral(const F& f) {
  return std::get<0>(reduce(Integral{f}));
}

template <detail::Lazy F>
double mean(const F& f) {
  const detail::SlabProperty<detail::MeasureOf, std::remove_cvref_t<decltype(f.space())>> measure(f.space());
  const auto [total, size] = reduce(Integral{f}, Sum{measure});
  return total / size;
}

template <detail::Lazy F>
double min(const F& f) {
  return std::get<0>(reduce(Min{f}));
}

template <detail::Lazy F>
double max(const F& f) {
  return std::get<0>(reduce(Max{f}));
}

template <detail::Lazy F>
Extremum minloc(const F& f) {
  return std::get<0>(reduce(MinLoc{f}));
}

template <detail::Lazy F>
Extremum maxloc(const F& f) {
  return std::get<0>(reduce(MaxLoc{f}));
}

/// ∫|f|, √∫|f|² and max |f|, where |f| is a vector's length.
template <detail::Lazy F>
double l1_norm(const F& f) {
  return integral(norm(f));
}

template <detail::Lazy F>
double l2_norm(const F& f) {
  return std::sqrt(integral(norm_sqr(f)));
}

template <detail::Lazy F>
double linf_norm(const F& f) {
  return max(norm(f));
}

}  // namespace lobatto
