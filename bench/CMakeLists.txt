add_executable(time_bound time_bound.cpp)
target_link_libraries(time_bound PRIVATE freqbound fmt::fmt)
