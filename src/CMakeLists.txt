# Headers are included as <lobatto/Core/Runtime.hpp>, in the build tree as after an installation.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/include/lobatto SYMBOLIC)
configure_file(Core/Config.hpp.in ${PROJECT_BINARY_DIR}/generated/lobatto/Core/Config.hpp)

add_library(
  lobatto
  Core/Backend.cpp
  Core/ReproducibleSum.cpp
  Core/Runtime.cpp
  Core/detail/Ending.cpp
  Core/detail/Environment.cpp
  Core/detail/Handle.cpp
  Core/detail/Memory.cpp
  Core/detail/Refusal.cpp
  Core/detail/$<IF:$<BOOL:${LOBATTO_ENABLE_MPI}>,WithMpi,WithoutMpi>.cpp
  Meshes/CubedSphere.cpp
  Meshes/Levels.cpp
  Meshes/Rectangle.cpp
  Meshes/detail/Curve.cpp
  Topologies/ElementValues.cpp
  Topologies/Topology.cpp
  Topologies/detail/Assembler.cpp
  Topologies/detail/Exchange.cpp
  Topologies/detail/Halo.cpp
  Topologies/detail/SharedNodes.cpp
  Topologies/detail/Sweep.cpp
  Spaces/detail/Extrusion.cpp
  Spaces/detail/Grid.cpp
  Spaces/detail/NodeGeometry.cpp
  Spaces/detail/Storage.cpp
  Loops/Checks.cpp
  Loops/Sums.cpp
  Fields/Scratch.cpp
  Fields/detail/Assembly.cpp
  Fields/detail/StateFields.cpp
  Phases/Launch.cpp
  Limiters/detail/LimiterState.cpp
  Solvers/JacobianCheck.cpp
  Solvers/detail/Arnoldi.cpp
  Solvers/detail/Pivots.cpp
  Solvers/detail/StateVector.cpp
  TimeSteppers/ExplicitMethod.cpp
  TimeSteppers/ImexMethod.cpp
  TimeSteppers/Tableau.cpp
  TimeSteppers/detail/Convergence.cpp
  TimeSteppers/detail/Methods.cpp
  TimeSteppers/detail/Trial.cpp
  Remapping/detail/Cubic.cpp
  Remapping/detail/DiscMeans.cpp
  Remapping/detail/RowSweep.cpp
  Remapping/detail/Stencils.cpp
  IO/InputVariable.cpp
  IO/detail/Files.cpp
  IO/detail/HeaderText.cpp
  IO/detail/Misfit.cpp
  IO/detail/NativeSeries.cpp
  IO/detail/StoredFields.cpp
  IO/detail/VtkMesh.cpp
  Simulation/Options.cpp
  Simulation/Program.cpp
  Simulation/Simulation.cpp
  Simulation/detail/CommandLine.cpp
  Simulation/detail/ConfigFile.cpp
  Simulation/detail/DiagnosticsSeries.cpp
  Simulation/detail/NodeTable.cpp
  Simulation/detail/OptionTable.cpp
  Simulation/detail/OutputFolder.cpp
  Simulation/detail/Progress.cpp
  Simulation/detail/Run.cpp
  Simulation/detail/Schedule.cpp
  Simulation/detail/Settings.cpp
  Simulation/detail/StopSignals.cpp
  Simulation/detail/Summary.cpp)
add_library(Lobatto::lobatto ALIAS lobatto)

target_compile_features(lobatto PUBLIC cxx_std_20)
target_include_directories(lobatto PUBLIC $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>
                                          $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/generated>)
target_link_libraries(
  lobatto
  PUBLIC Kokkos::kokkos Kokkos::kokkoskernels $<$<BOOL:${LOBATTO_ENABLE_MPI}>:MPI::MPI_CXX>
  PRIVATE $<BUILD_INTERFACE:lobatto_options> fmt::fmt CLI11::CLI11 nlohmann_json::nlohmann_json
          tomlplusplus::tomlplusplus)
if(LOBATTO_ENABLE_IO)
  target_sources(
    lobatto
    PRIVATE IO/LatLonInput.cpp
            IO/detail/FileAxes.cpp
            IO/detail/Encoding.cpp
            IO/detail/FileVariable.cpp
            IO/detail/Hdf5.cpp
            IO/detail/Intact.cpp
            IO/detail/RegularSeries.cpp
            IO/detail/Slice.cpp
            IO/detail/Units.cpp)
  target_link_libraries(lobatto PRIVATE HDF5::HDF5 NetCDF::NetCDF)
else()
  target_sources(lobatto PRIVATE IO/detail/WithoutFormats.cpp IO/detail/WithoutInput.cpp)
endif()
# Under nvcc, fmt 9 and the JSON library otherwise turn on features that do not compile.
target_compile_definitions(lobatto PRIVATE FMT_USE_CONSTEXPR=1 FMT_USE_NONTYPE_TEMPLATE_ARGS=0 JSON_HAS_RANGES=0)
# nvcc garbles toml++, and this file has no kernel. The definition tells the GPU lanes to pass it by.
set_property(SOURCE Simulation/detail/ConfigFile.cpp PROPERTY COMPILE_DEFINITIONS LOBATTO_HOST_ONLY)
if(Kokkos_ENABLE_CUDA AND NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  target_compile_options(lobatto PUBLIC --expt-relaxed-constexpr) # Kernels use std::array and std::span.
  set_property(SOURCE Simulation/detail/ConfigFile.cpp PROPERTY COMPILE_OPTIONS --host-only) # for nvcc_wrapper
endif()

# Copies of a node get the same coordinates only if both products of a sum are rounded.
set_source_files_properties(Meshes/CubedSphere.cpp Meshes/Rectangle.cpp Spaces/detail/NodeGeometry.cpp
                            PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
# A vectorised loop and its remainder could fuse different products, and a rank's share decides which a value meets.
set_source_files_properties(Solvers/detail/StateVector.cpp PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
