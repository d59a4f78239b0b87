cmake_minimum_required(VERSION 4.4)
project(shop LANGUAGES CXX)

# Inside freqbound's own build, the library is there already.
if(NOT TARGET freqbound::freqbound)
  find_package(freqbound 0.1 REQUIRED)
endif()

add_executable(shop shop.cpp)
target_link_libraries(shop PRIVATE freqbound::freqbound)
