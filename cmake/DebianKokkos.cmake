# Gives Debian 12's Kokkos and Kokkos Kernels, which Trilinos configured, the targets that upstream's have.
# The installed package includes this file too.

if(TARGET trilinos_kokkoscore) # Its target names a header folder that does not exist.
  set_target_properties(Kokkos::kokkos PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${Kokkos_INCLUDE_DIRS}")
endif()

# Its own target links LAPACK and BLAS outright. Only a program that calls into the library should load them.
if(TARGET trilinos_kokkoskernels AND NOT TARGET Kokkos::kokkoskernels)
  get_target_property(lobatto_kernels_library trilinos_kokkoskernels LOCATION)
  add_library(Kokkos::kokkoskernels INTERFACE IMPORTED)
  target_link_libraries(Kokkos::kokkoskernels
                        INTERFACE "-Wl,--push-state,--as-needed,${lobatto_kernels_library},--pop-state" Kokkos::kokkos)
  unset(lobatto_kernels_library)
endif()
