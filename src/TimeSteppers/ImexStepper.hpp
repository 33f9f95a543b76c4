#pragma once

#include <lobatto/Fields/Dss.hpp>
#include <lobatto/TimeSteppers/detail/Combination.hpp>
#include <lobatto/TimeSteppers/detail/Convergence.hpp>
#include <optional>

namespace lobatto {

/// Advances a continuous state by an IMEX method for y′ = X + L + G. It allocates its stages in its first
/// step. The model is an object with these functions, whose states come by const reference. Tendencies need
/// no DSS.
///
///     explicit_tendency(dy, y, t)     X
///     implicit_tendency(dy, y, t)     G
///
/// For a stage Y = Y* + τ G(Y) it has one of
///
///     solve(x, r, y, t, tau)                  solves (1 − τ ∂G/∂y) x = r, exactly or not
///     newton_step(next, y, start, t, tau)     next = y + x, for r = start + τ G(y) − y; next may be y
///
/// and it may have any of
///
///     limited_tendency(dy, y, t), limit(y, bounds_from)    L, and the limiter of the state that it has moved
///     is_limited()                                         if false, those two are not called
///     dss(y, t)                                            in place of the stepper's own
///     after_dss(y, t)                                      to restore boundary conditions
///     before_step(y, t, dt), after_step(y, t)              for what is done once a step
template <class State>
class ImexStepper {
 public:
  /// `like` gives the stages their shape.
  ImexStepper(ImexMethod method, const State& like, Newton newton = {})
      : method_(std::move(method)), newton_(newton), stage_(detail::zeros_like(like, "")) {
    newton.check();
  }

  /// Takes y from time t to t + dt. Collective.
  template <class Model>
  void step(const State& y, double t, double dt, Model&& model) {  // NOLINT(*-missing-std-forward)
    detail::require_same_shape(stage_, y);
    require_callable_hooks(y, model);
    bool limited = requires { model.limit(y, y); };
    if constexpr (requires { model.is_limited(); }) limited = model.is_limited();
    if (rows_.empty() || limited != limited_) plan(limited);
    if constexpr (requires { model.before_step(y, t, dt); }) model.before_step(y, t, dt);

    Sum next = sum(y, y);
    for (int i = 0; i < method_.stages(); ++i) next = take_stage(i, y, t, dt, next, model);
    combine(method_.stages(), y, y, dt, t + dt, next, model);
    if constexpr (requires { model.after_step(y, t); }) model.after_step(y, t + dt);
  }

 private:
  using Sum = detail::Combination<State>;
  using Terms = detail::DeviceArray<typename Sum::Term>;

  /// A stage's tendencies, and the earlier ones that make its start.
  struct Row {
    std::optional<State> rest, limited, implicit;
    Terms limited_terms, other_terms;
  };

  /// A hook that cannot be called would be left out in silence.
  template <class Model>
  static void require_callable_hooks([[maybe_unused]] const State& y, [[maybe_unused]] Model& model) {
#define LOBATTO_HOOK(name, ...)                                             \
  static_assert(                                                            \
      !requires { &Model::name; } || requires { model.name(__VA_ARGS__); }, \
      "The model's " #name " has other parameters than the stepper gives, or is not const as the model is.")
    LOBATTO_HOOK(limit, y, y);
    LOBATTO_HOOK(limited_tendency, y, y, 0.0);
    LOBATTO_HOOK(is_limited);
    LOBATTO_HOOK(dss, y, 0.0);
    LOBATTO_HOOK(after_dss, y, 0.0);
    LOBATTO_HOOK(before_step, y, 0.0, 0.0);
    LOBATTO_HOOK(after_step, y, 0.0);
#undef LOBATTO_HOOK
    constexpr bool limits = requires { model.limit(y, y); };
    constexpr bool moves = requires { model.limited_tendency(y, y, 0.0); };
    constexpr bool chooses = requires { model.is_limited(); };
    static_assert(limits == moves && (limits || !chooses),
                  "A limited model has both limit and limited_tendency.");
  }

  [[nodiscard]] bool blends() const { return limited_ && !method_.blends().empty(); }

  void plan(bool limited) {
    limited_ = limited;
    rows_.assign(method_.stages() + 1, {});
    const Tableau& tableau = method_.explicit_part();
    const Tableau& implicit = method_.implicit_part();
    for (int i = 0; i <= method_.stages(); ++i) {
      std::vector<typename Sum::Term> of_limited;
      std::vector<typename Sum::Term> others;
      const auto add = [](auto& terms, const std::optional<State>& rate, double weight) {
        if (rate && weight != 0) terms.push_back({detail::state_slabs(*rate), weight});
      };
      for (int j = 0; j < i; ++j) {
        add(of_limited, rows_[j].limited, tableau.weight(i, j));
        if (!blends()) add(others, rows_[j].rest, tableau.weight(i, j));
        add(others, rows_[j].implicit, implicit.weight(i, j));
      }
      Row& row = rows_[i];
      row.limited_terms = detail::upload("lobatto::earlier stages", of_limited);
      row.other_terms = detail::upload("lobatto::earlier stages", others);
      if (i == method_.stages()) break;
      if (tableau.needs(i) || blends()) row.rest = detail::zeros_like(stage_, " (explicit)");
      if (row.rest && limited) row.limited = detail::zeros_like(stage_, " (limited)");
      if (implicit.needs(i) || implicit.weight(i, i) != 0)
        row.implicit = detail::zeros_like(stage_, " (implicit)");
    }
  }

  /// A further state, which is made when it is first needed.
  const State& spare(std::optional<State>& state) {
    if (!state) state = detail::zeros_like(stage_, " (spare)");
    return *state;
  }

  static Sum sum(const State& result, const State& base) {
    return {detail::fields_of(result), detail::state_slabs(base)};
  }

  static void run(const Sum& body) {
    byslab(detail::horizontal_space(detail::item<0>(body.result).space()), KernelName{"lobatto::stage sum"},
           body);
  }

  template <class Model>
  static void run_and_assemble(const Sum& body, const State& result, double time, Model& model) {
    if constexpr (requires { model.dss(result, time); }) {
      run(body);
      model.dss(result, time);
    } else {
      const Dss clause{result};
      byslab(clause.space(), KernelName{"lobatto::stage sum"}, clause, body);
    }
    if constexpr (requires { model.after_dss(result, time); }) model.after_dss(result, time);
  }

  /// Finds stage i and its tendencies. The implicit one is left to the next sum, which saves a pass over
  /// memory; so this takes that sum from the stage before, and returns it for the stage after.
  template <class Model>
  Sum take_stage(int i, const State& y, double t, double dt, const Sum& own, Model& model) {
    const Row& row = rows_[i];
    const double tau = dt * method_.implicit_part().weight(i, i);
    const double explicit_time = t + dt * method_.explicit_part().time(i);
    const double implicit_time = t + dt * method_.implicit_part().time(i);

    // An implicit stage starts where its implicit tendency will be.
    if (i > 0) combine(i, tau != 0 ? *row.implicit : stage_, y, dt, explicit_time, own, model);
    const State& stage = i == 0 && tau == 0 ? y : stage_;
    Sum next = sum(y, y);
    if (tau != 0) {
      if (i == 0) run(sum(*row.implicit, y));
      solve_stage(*row.implicit, implicit_time, tau, model);
      next.solved = {detail::state_slabs(stage_), 1 / tau};
      next.guess = detail::state_slabs(*row.implicit);
    } else if (row.implicit) {
      model.implicit_tendency(*row.implicit, stage, implicit_time);
    }
    if (row.rest) model.explicit_tendency(*row.rest, stage, explicit_time);
    if constexpr (requires { model.limit(y, y); })
      if (row.limited) model.limited_tendency(*row.limited, stage, explicit_time);
    return next;
  }

  /// Completes a sum to the start of stage i, or to the step's end.
  template <class Model>
  void combine(int i, const State& result, const State& y, double dt, double time, Sum last, Model& model) {
    last.result = detail::fields_of(result);
    if constexpr (requires { model.limit(y, y); })
      if (limited_) last.base = detail::state_slabs(limited_part(i, y, dt, time, model));
    last.rates = {rows_[i].other_terms.data(), rows_[i].other_terms.size()};
    last.dt = dt;
    run_and_assemble(last, result, time, model);
  }

  template <class Model>
  const State& limited_part(int i, const State& y, double dt, double time, Model& model) {
    const State& moved = spare(moved_);
    const State& from = blends() && i > 1 ? *blended_ : y;
    Sum advance = sum(moved, from);
    if (blends()) {
      advance.extra = {detail::state_slabs(*rows_[i - 1].limited), dt};
    } else {
      advance.rates = {rows_[i].limited_terms.data(), rows_[i].limited_terms.size()};
      advance.dt = dt;
    }
    run(advance);
    model.limit(moved, from);
    if (!blends()) return moved;

    const double blend = method_.blends()[i - 1];
    Sum mixture = sum(spare(blended_), y);
    mixture.towards = {detail::state_slabs(moved), blend};
    mixture.extra = {detail::state_slabs(*rows_[i - 1].rest), blend * dt};
    run_and_assemble(mixture, *blended_, time, model);
    return *blended_;
  }

  template <class Model>
  void solve_stage(const State& start, double time, double tau, Model& model) {
    const bool checks = newton_.relative_tolerance > 0 || newton_.absolute_tolerance > 0;
    std::string fault;
    for (int n = 0; n < newton_.iterations && (n == 0 || !checks || !fault.empty()); ++n) {
      if (checks && n > 0) run(sum(spare(previous_), stage_));
      iterate(n == 0 ? start : stage_, start, time, tau, model);
      if (checks) fault = unconverged(n == 0 ? start : *previous_);
    }
    if (!fault.empty())
      throw Error("Newton's method has not converged in " + std::to_string(newton_.iterations) +
                  " iterations: " + fault);

    if constexpr (requires { model.dss(stage_, time); }) {
      model.dss(stage_, time);
    } else {
      dss(stage_);
    }
    if constexpr (requires { model.after_dss(stage_, time); }) model.after_dss(stage_, time);
  }

  template <class Model>
  void iterate(const State& guess, const State& start, double time, double tau, Model& model) {
    if constexpr (requires { model.newton_step(stage_, guess, start, time, tau); }) {
      model.newton_step(stage_, guess, start, time, tau);
    } else if constexpr (requires { model.solve(stage_, guess, start, time, tau); }) {
      const State& r = spare(residual_);
      const State& x = spare(correction_);
      Sum zeros = sum(r, r);  // A tendency may leave out a field that has none.
      zeros.adds_base = false;
      run(zeros);
      model.implicit_tendency(r, guess, time);
      Sum residual = sum(r, guess);
      residual.adds_base = false;
      residual.towards = {detail::state_slabs(start), 1};
      residual.extra = {detail::state_slabs(r), tau};
      run(residual);
      model.solve(x, r, guess, time, tau);
      Sum next = sum(stage_, guess);
      next.extra = {detail::state_slabs(x), 1};
      run(next);
    } else {
      static_assert(std::is_void_v<Model>,
                    "An IMEX model needs solve(x, r, y, t, tau) or newton_step(next, y, start, t, tau).");
    }
  }

  [[nodiscard]] std::string unconverged(const State& before) const {
    std::array<const detail::Storage*, detail::FieldsOf<State>::size> earlier{};
    auto each = earlier.begin();
    for_each_field(before, [&](const auto& field) { *each++ = &storage_of(field); });
    each = earlier.begin();
    std::string fault;
    for_each_field(stage_, [&](const auto& field) {
      if (fault.empty()) fault = detail::unconverged(storage_of(field), **each++, newton_);
    });
    return fault;
  }

  ImexMethod method_;
  Newton newton_;
  State stage_;
  bool limited_ = false;
  std::vector<Row> rows_;
  std::optional<State> moved_, blended_, previous_, residual_, correction_;
};

}  // namespace lobatto
