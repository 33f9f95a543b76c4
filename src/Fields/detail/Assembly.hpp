// The machinery of every clause that assembles fields.
#pragma once

#include <lobatto/Fields/State.hpp>

namespace lobatto::detail {

/// The frame in which the copies of a value can be added: east and north, for a vector. DSS knows only the
/// horizontal metric, which is enough since levels are continuous.
template <class V>
struct CommonFrame {
  using Type = V;
};

template <Vector V>
  requires(V::axes != Axes::vertical)
struct CommonFrame<V> {
  using Type = VectorOf<Basis::local, V::axes, typename V::Component>;
};

template <class V>
using InCommonFrame = typename CommonFrame<V>::Type;

/// Stores one copy's contribution to the sums.
template <bool Weighted, class V, class Slab, class X>
LOBATTO_INLINE void deposit(const Slab& s, typename Slab::Real* place, const X& value) {
  const auto common = converted<InCommonFrame<V>>(value);
  if constexpr (Weighted) {
    const auto weight = SlabMemory<Slab>::dss_weight(s);
    SlabMemory<Slab>::store(s, place, componentwise([&](const auto& x) { return weight * x; }, common));
  } else {
    SlabMemory<Slab>::store(s, place, common);
  }
}

/// Calls `visit(at)` for each of a field's slabs that falls to a place, where `at(slabs)` is the slab's
/// address in an array of the field's shape. A level of the loop takes its own, and the last any further
/// ones.
template <class Place, class AnyField, class Visit>
LOBATTO_INLINE void for_each_slab(const Place& place, const AnyField& field, const Visit& visit) {
  using Base = typename HorizontalOf<typename AnyField::Space>::Slab;
  static_assert(std::is_same_v<decltype(place.horizontal()), const Base&>,
                "A loop can assemble or update only fields of its own space.");
  int first = 0;
  int end = levels_of(field);
  if constexpr (OnLevel<Place>) {
    first = level_of(place);
    if (first + 1 < level_count(place)) end = std::min(first + 1, end);
  }
  for (int level = first; level < end; ++level)
    for (int k = 0; k < members_of(field); ++k)
      visit([&](const SlabArray<typename Base::Real>& slabs) {
        return slabs.slab(site_of(place).element, level) +
               Index{k} * components_of<typename AnyField::Value> * Base::nodes;
      });
}

template <class AnyField>
struct ToOwnBasis {
  AnyField field;

  template <class Slab>
  LOBATTO_INLINE void operator()(const Slab& s) const {
    using V = typename AnyField::Value;
    for_each_slab(s, field, [&](const auto& at) {
      auto* const place = at(slabs_of(field, 0));
      store_as<V>(s, place, load_as<InCommonFrame<V>>(s, place));
    });
  }
};

/// Some components of a field's storage.
struct Stretch {
  const Storage* storage;
  int first;
  int count;
};

template <class AnyField>
Stretch stretch_of(const AnyField& field) {
  return {&storage_of(field), first_component_of(field),
          members_of(field) * components_of<typename AnyField::Value>};
}

/// Throws if two overlap, since their values would be summed twice.
void require_distinct(std::span<const Stretch> fields);

/// Throws unless `given` has the shape of the one that `owner`, such as "stepper", was made for.
void require_alike(const Stretch& own, const Stretch& given, const char* owner);

inline constexpr const char* restoring_basis = "lobatto::dss: restore basis";

template <class Fields, class = Indices<Fields::size>>
class Assembly;

/// Sums the contributions that a derived clause deposits, and returns vectors to their own basis.
template <class... Fields, int... I>
class Assembly<Tuple<Fields...>, IndexList<I...>> : public Clause {
  static_assert(sizeof...(Fields) > 0, "DSS needs at least one field.");
  using Space = HorizontalOf<typename std::tuple_element_t<0, std::tuple<Fields...>>::Space>;
  using Real = typename Space::Real;
  static_assert((std::is_same_v<HorizontalOf<typename Fields::Space>, Space> && ...),
                "Fields that are assembled together must be on one horizontal space, or on its levels.");

 public:
  static constexpr bool border_first = true;

  explicit Assembly(const Tuple<Fields...>& fields) : fields_(fields) {
    require_distinct(std::array{stretch_of(item<I>(fields))...});
  }

  [[nodiscard]] const Space& space() const { return horizontal_space(item<0>(fields_).space()); }
  [[nodiscard]] const Tuple<Fields...>& assembled() const { return fields_; }
  [[nodiscard]] std::array<Planes<Real>, sizeof...(I)> planes() const {
    return {Planes<Real>{slabs_of(item<I>(fields_), 0), levels_of(item<I>(fields_)),
                         members_of(item<I>(fields_)) * components_of<typename Fields::Value>}...};
  }

  void after_block(int block) const { grid_of(space())->assembler.sum_block(planes(), block); }
  void after_border() const { grid_of(space())->assembler.start(planes()); }
  void after(const Loop& /*loop*/, const Partial& /*none*/) const {
    grid_of(space())->assembler.finish(planes());
    (to_own_basis(item<I>(fields_)), ...);
  }

 protected:
  Tuple<Fields...> fields_;

 private:
  template <class AnyField>
  static void to_own_basis(const AnyField& field) {
    if constexpr (!std::is_same_v<typename AnyField::Value, InCommonFrame<typename AnyField::Value>>)
      byslab(horizontal_space(field.space()), KernelName{restoring_basis}, ToOwnBasis<AnyField>{field});
  }
};

/// Assembles fields as the body has left them.
template <bool Weighted, class Fields>
struct InPlaceAssembly : Assembly<Fields> {
  template <class... States>
  explicit InPlaceAssembly(const States&... states) : Assembly<Fields>(fields_of(states...)) {}

  template <int I = 0, class Place>
  LOBATTO_INLINE void after_body(const Place& place) const {
    if constexpr (I < Fields::size) {
      const auto& field = item<I>(this->fields_);
      using V = typename std::remove_cvref_t<decltype(field)>::Value;
      const auto& s = place.horizontal();
      for_each_slab(place, field, [&](const auto& at) {
        auto* const values = at(slabs_of(field, 0));
        deposit<Weighted, V>(s, values, load_as<V>(s, values));
      });
      after_body<I + 1>(place);
    }
  }
};

struct NoBody {
  template <class Slab>
  LOBATTO_INLINE void operator()(const Slab& /*s*/) const {}
};

}  // namespace lobatto::detail
