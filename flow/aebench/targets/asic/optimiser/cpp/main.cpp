// Sizes, buffers and remaps a netlist for the least area x period, or the least area at a period.
//
// usage: optimiser LIBRARY CIRCUIT RESULT [ROWS] NAME=VALUE...
#include <cstdio>
#include <fstream>
#include <string>

#include "passes.h"

int main(int argc, char** argv) try {
  Options options;
  std::vector<std::string> files;
  for (const std::string word : std::vector(argv + 1, argv + argc)) {
    const size_t equals = word.find('=');
    equals == word.npos
        ? files.push_back(word)
        : void(options[word.substr(0, equals)] = std::stod(word.substr(equals + 1)));
  }
  std::ifstream library_file(files.at(0)), circuit_file(files.at(1));
  Library library(library_file);
  library.add_reset_margin(options.at("reset_margin"));
  Circuit circuit(library, circuit_file);
  std::optional<Rows> rows;
  if (std::ifstream rows_file; files.size() > 3) rows_file.open(files[3]), rows.emplace(rows_file);

  const Outcome outcome = optimise(circuit, options, rows);
  std::ofstream result(files.at(2));
  result.precision(10);
  result << outcome.area << ' ' << outcome.period << '\n';
  circuit.write(result);
  return !result.flush();
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
