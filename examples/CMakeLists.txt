lobatto_add_program(
  shallow_water
  SOURCES shallow_water/main.cpp shallow_water/Cases.cpp shallow_water/Inputs.cpp shallow_water/Setup.cpp
  VARIANT shallow_water/simulate.cpp
  NQ 3 4 5 8)

lobatto_add_program(
  bickley_jet
  SOURCES bickley_jet/main.cpp
  VARIANT bickley_jet/simulate.cpp
  NQ 4 5)

lobatto_add_program(
  atmosphere
  SOURCES atmosphere/main.cpp atmosphere/Cases.cpp atmosphere/Setup.cpp
  VARIANT atmosphere/simulate.cpp
  NQ 4 5)

lobatto_add_program(
  advection
  SOURCES advection/main.cpp advection/Cases.cpp advection/Setup.cpp
  VARIANT advection/simulate.cpp
  NQ 4 5)
