foreach(timer time_bound time_job)
  add_executable(${timer} ${timer}.cpp)
  target_link_libraries(${timer} PRIVATE freqbound fmt::fmt)
endforeach()
