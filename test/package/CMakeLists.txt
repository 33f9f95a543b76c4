# A user of the installed package whose files differ in their vector flags. scripts/check package builds it.
cmake_minimum_required(VERSION 3.25)
project(MixedFlags LANGUAGES CXX)

set(CMAKE_CXX_EXTENSIONS OFF)
find_package(Lobatto REQUIRED)

include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-march=native has_march_native)

# Without optimisation, few of the headers' functions are inlined, and the linker keeps one copy of each name.
add_executable(mixed_flags baseline.cpp native.cpp)
set_property(SOURCE native.cpp PROPERTY COMPILE_OPTIONS $<IF:$<BOOL:${has_march_native}>,-march=native,-mcpu=native>)
target_link_libraries(mixed_flags PRIVATE Lobatto::lobatto)
