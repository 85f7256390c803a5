#pragma once

#include <stdexcept>
#include <string>

inline void require(bool holds, const char* otherwise, int gate) {
  if (!holds) throw std::logic_error(std::string(otherwise) + " at gate " + std::to_string(gate));
}
