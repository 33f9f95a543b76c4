#pragma once

#include <lobatto/Core/detail/Stopwatch.hpp>
#include <lobatto/Fields/Dss.hpp>
#include <lobatto/IO/Checkpoint.hpp>
#include <lobatto/Simulation/Program.hpp>
#include <lobatto/Simulation/detail/Model.hpp>
#include <lobatto/Simulation/detail/StopSignals.hpp>
#include <lobatto/TimeSteppers/ExplicitStepper.hpp>
#include <lobatto/TimeSteppers/ImexStepper.hpp>

namespace lobatto {

/// The run loop, with its checks, progress, diagnostics, output, restart and summary. Make it first, so that
/// it times the set-up and refuses bad settings early; then describe the model, and call `run`.
class Simulation {
 public:
  Simulation(const Program& program, Experiment experiment);

  /// The horizontal space of a mesh on all ranks. A run that would not fit in memory is refused before
  /// anything is allocated.
  template <class Space>
  [[nodiscard]] Space make_space(const Mesh& mesh, ValuesPerNode values) const {
    const Topology topology(program_->world(), mesh);
    require_room(topology, Space::Slab::nodes * sizeof(typename Space::Real), values);
    return Space(topology);
  }

  /// Calls `make` to set the initial values, unless the run is a restart. Then the state comes from the
  /// checkpoint, and so do the `kept` fields: those beside the state that `make` sets. A model with
  /// terrain calls it first for the ground alone, from which it then builds its extruded space.
  template <class... Kept>
  void set_up(const std::function<void()>& make, const Kept&... kept) {
    detail::StoredFields fields;
    (std::ranges::copy(detail::stored_fields(kept), std::back_inserter(fields)), ...);
    make_or_read(make, fields);
  }

  /// Writes scalars, or `UV` or `W` vectors, of the state, with one quantity for each component.
  template <class AnyField>
  void output(const AnyField& field, const std::vector<Quantity>& quantities) {
    add_output(field, quantities, {});
  }

  /// Writes an expression of the state, made continuous by DSS.
  template <detail::Lazy Expression>
  void output_derived(const Expression& expression, const std::vector<Quantity>& quantities) {
    if (program_->settings().output.empty() || quantities.empty()) return;
    using Space = std::remove_cvref_t<decltype(expression.space())>;
    using Value = detail::Rebind<decltype(expression[std::declval<const typename Space::Slab&>()]),
                                 typename Space::Real>;
    const Field<Value, Space> field(quantities[0].name, expression.space());
    add_output(field, quantities, [=] { detail::assign(field, expression, Dss{field}); });
  }

  /// Calls `update` before each record and before the results, for fields that one loop derives together.
  void before_output(const std::function<void()>& update) { model_.updates.push_back(update); }

  /// Follows a global quantity through the run, and reports its relative change as `<name>_drift`.
  void invariant(const std::string& name, const std::function<double()>& value);

  /// Adds a figure to the summary. It is computed at the end, from the model time.
  void result(const std::string& name, const std::function<double(double time)>& value);

  /// Fails the run when this field of the state is not positive.
  template <class AnyField>
  void require_positive(const AnyField& field) {
    positive_.push_back(detail::whole_storage_of(field));
  }

  /// Advances the state with the chosen stepper (see `ExplicitStepper` for the tendency). Collective.
  template <class State, class Tendency>
  void run(const State& state, const Tendency& tendency) {
    ExplicitStepper stepper(ExplicitMethod::named(program_->settings().stepper), state);
    run_steps(state, [&](double t, double dt) { stepper.step(state, t, dt, tendency); });
  }

  /// The same by an IMEX method (see `ImexStepper` for the model).
  template <class State, class Model>
  void run_imex(const State& state, const Model& model, const Newton& newton = {}) {
    ImexStepper stepper(ImexMethod::named(program_->settings().stepper), state, newton);
    run_steps(state, [&](double t, double dt) { stepper.step(state, t, dt, model); });
  }

  /// The same, for a model that takes its own steps.
  template <class State>
  void run_steps(const State& state, const std::function<void(double t, double dt)>& step) {
    run_loop(detail::stored_fields(state), step);
  }

 private:
  template <class AnyField>
  void add_output(const AnyField& field, const std::vector<Quantity>& quantities,
                  const std::function<void()>& refresh) {
    using Value = typename AnyField::Value;
    static_assert(
        detail::Number<Value> || detail::SameKind<Value, UV<char>> || detail::SameKind<Value, W<char>>,
        "Output takes scalars and local vectors: write others as output_derived(as<UV>(u), ...).");
    add_components(storage_handle_of(field), detail::stretch_of(field), quantities, refresh);
  }

  void add_components(const detail::Handle<detail::Storage>& storage, const detail::Stretch& components,
                      const std::vector<Quantity>& quantities, const std::function<void()>& refresh);
  void require_room(const Topology& topology, std::size_t bytes_per_slab, ValuesPerNode values) const;
  void make_or_read(const std::function<void()>& make, const detail::StoredFields& fields);
  void run_loop(const detail::StoredFields& state, const std::function<void(double, double)>& step);

  const Program* program_;
  detail::Stopwatch since_start_;
  detail::StopSignals signals_;
  detail::Model model_;
  detail::StoredFields positive_;
};

}  // namespace lobatto
