#include <fmt/core.h>

#include <lobatto/Core/Memory.hpp>
#include <lobatto/IO/detail/Files.hpp>
#include <lobatto/Simulation/Simulation.hpp>
#include <lobatto/Simulation/detail/Run.hpp>

namespace lobatto {
namespace {

bool holds(const detail::StoredFields& fields, const detail::Handle<detail::Storage>& field) {
  return std::ranges::any_of(fields, [&](const auto& other) { return other.get() == field.get(); });
}

}  // namespace

Simulation::Simulation(const Program& program, Experiment experiment)
    : program_(&program), signals_(LOBATTO_ENABLE_IO && !program.settings().output.empty()) {
  model_.experiment = std::move(experiment);
  const RunSettings& settings = program.settings();
  static_cast<void>(detail::Schedule(program, model_.experiment));
  if (!settings.output_grid.empty()) detail::parse_grid_size(settings.output_grid);
  detail::require_rising(settings.output_heights, "--output-heights");
  detail::require_rising(model_.experiment.output_heights, "the case's output_heights");
  if (!settings.output.empty()) detail::require_writable_folder(program.world(), settings.output, "--output");
  if (!settings.nodes_csv.empty())
    detail::require_writable_file(program.world(), settings.nodes_csv, "--nodes-csv");
  if (settings.check_every_kernel) check_every_kernel(true);
}

void Simulation::require_room(const Topology& topology, std::size_t bytes_per_slab,
                              ValuesPerNode values) const {
  constexpr int geometry = 9;  // with the lists of shared nodes
  const RunSettings& settings = program_->settings();
  const int states = settings.imex ? 1 + 2 * ImexMethod::named(settings.stepper).stages()
                                   : 3 + ExplicitMethod::named(settings.stepper).kept_tendencies();
  const double slabs = static_cast<double>(topology.element_count()) *
                       (geometry + values.levels * (1.0 * states * values.state + values.other));
  require_memory(topology.communicator(), slabs * static_cast<double>(bytes_per_slab),
                 fmt::format("--ne {}{}", settings.ne,
                             values.levels > 1 ? fmt::format(" with {} levels", values.levels) : ""));
}

void Simulation::invariant(const std::string& name, const std::function<double()>& value) {
  model_.invariants.push_back({name, [=](double /*time*/) { return value(); }});
}

void Simulation::result(const std::string& name, const std::function<double(double)>& value) {
  model_.results.push_back({name, value});
}

void Simulation::add_components(const detail::Handle<detail::Storage>& storage,
                                const detail::Stretch& components, const std::vector<Quantity>& quantities,
                                const std::function<void()>& refresh) {
  if (std::ssize(quantities) != components.count)
    throw Error(fmt::format("output: '{}' has {} components, but {} quantities were given", storage->label,
                            components.count, quantities.size()));
  const int width = storage->contents.components_per_member;
  for (int k = 0; k < components.count; k += width) {
    const bool is_one_vector = width > 1 && !storage->contents.is_set;
    model_.outputs.push_back({is_one_vector ? storage->label : quantities[k].name,
                              storage,
                              components.first + k,
                              {quantities.begin() + k, quantities.begin() + k + width},
                              refresh});
  }
}

void Simulation::make_or_read(const std::function<void()>& make, const detail::StoredFields& fields) {
  for (const auto& field : fields)
    if (!holds(model_.kept, field)) model_.kept.push_back(field);
  if (!program_->restart()) {
    make();
  } else if (!fields.empty()) {
    detail::read_fields(program_->restart()->path, fields);
  }
}

void Simulation::run_loop(const detail::StoredFields& state,
                          const std::function<void(double, double)>& step) {
  model_.step = step;
  model_.state.clear();
  for (const auto& field : positive_)
    if (!holds(state, field))
      throw Error(fmt::format("require_positive: '{}' is not in the state", field->label));
  for (const auto& field : state) {
    model_.state.push_back({field, holds(positive_, field) ? 0 : detail::no_floor});
    std::erase_if(model_.kept, [&](const auto& kept) { return kept.get() == field.get(); });
  }
  detail::StoredFields fields = state;
  for (const detail::OutputField& output : model_.outputs) {
    if (output.storage->grid.get() != &model_.grid())
      throw Error(fmt::format("output: '{}' is not on the state's space", output.name));
    fields.push_back(output.storage);
  }
  model_.columns = detail::columns_of(fields);
  if (program_->restart()) detail::read_fields(program_->restart()->path, state);
  detail::Run(*program_, model_).complete(since_start_);
}

}  // namespace lobatto
