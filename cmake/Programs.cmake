# lobatto_add_program(NAME SOURCES file... [VARIANT file NQ n...])
#
# A program of this project. Its VARIANT file is compiled once for each Nq and precision that the build offers,
# with LOBATTO_VARIANT_NQ and LOBATTO_VARIANT_REAL defined. The target's property LOBATTO_VARIANTS lists them, as
# "4-double". The programs of examples/ are installed.
function(lobatto_add_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "VARIANT" "SOURCES;NQ")
  add_executable(${name} ${arg_SOURCES})
  add_library(${name}_usage INTERFACE)
  target_link_libraries(${name}_usage INTERFACE Lobatto::lobatto lobatto_options)
  target_include_directories(${name}_usage INTERFACE ${PROJECT_SOURCE_DIR}/examples)
  target_link_libraries(${name} PRIVATE ${name}_usage)

  set(examples ${PROJECT_SOURCE_DIR}/examples)
  cmake_path(IS_PREFIX examples ${CMAKE_CURRENT_SOURCE_DIR} is_example)
  if(LOBATTO_INSTALL AND is_example)
    install(TARGETS ${name})
    if(BUILD_SHARED_LIBS) # A relative path lets the installation move.
      file(RELATIVE_PATH libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
      set_property(TARGET ${name} APPEND
                   PROPERTY INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${libraries})
    endif()
  endif()

  foreach(nq IN LISTS arg_NQ)
    if(NOT nq IN_LIST LOBATTO_EXAMPLE_NQ)
      continue()
    endif()
    foreach(precision IN LISTS LOBATTO_EXAMPLE_PRECISIONS)
      set(variant ${name}_nq${nq}_${precision})
      string(REPLACE single float real ${precision})
      add_library(${variant} OBJECT ${arg_VARIANT})
      set_target_properties(${variant} PROPERTIES UNITY_BUILD OFF)
      target_compile_definitions(${variant} PRIVATE LOBATTO_VARIANT_NQ=${nq} LOBATTO_VARIANT_REAL=${real})
      target_link_libraries(${variant} PRIVATE ${name}_usage)
      target_link_libraries(${name} PRIVATE ${variant})
      set_property(TARGET ${name} APPEND PROPERTY LOBATTO_VARIANTS ${nq}-${precision})
    endforeach()
  endforeach()
endfunction()
