// Routes a placed design on a grid. It reads the problem and then commands, and ends each answer
// with a line `end`: see layout/tcl/route.tcl.
#include <iostream>

#include "router.h"

namespace {

std::ostream& operator<<(std::ostream& out, Point p) { return out << p.x << ' ' << p.y; }

// One Tcl list for each net: its wires, vias and patches.
void draw(const Drawing& drawing) {
  std::cout << '{';
  for (const auto& [layer, from, to] : drawing.wires)
    std::cout << layer << ' ' << from << ' ' << to << ' ';
  std::cout << "} {";
  for (const auto& [via, at] : drawing.vias) std::cout << via << ' ' << at << ' ';
  std::cout << "} {";
  for (const auto& [layer, r] : drawing.patches)
    std::cout << layer << ' ' << Point{r.left, r.bottom} << ' ' << Point{r.right, r.top} << ' ';
  std::cout << "}\n";
}

template <typename T>
T next() {
  T value;
  if (!(std::cin >> value)) throw std::runtime_error("the router's input ends early");
  return value;
}

}  // namespace

int main() try {
  std::ios::sync_with_stdio(false);
  const auto seed = next<uint64_t>();
  const Problem problem(std::cin);
  Router router(problem, seed);
  for (std::string command; std::cin >> command; std::cout << "end" << std::endl) {
    if (command == "weigh") {
      for (int net = 0; net < problem.nets; ++net) router.weigh(net, next<float>());
    } else if (command == "sweep") {
      router.sweep(next<float>());
    } else if (command == "negotiate") {
      std::cout << router.negotiate(next<float>()) << '\n';
    } else if (command == "loads") {
      for (const auto& net : router.nets) std::cout << router.capacitance(net) << '\n';
    } else if (command == "draw") {
      for (const auto& net : router.nets) draw(router.drawing(net));
    } else {
      throw std::runtime_error("the router does not know the command " + command);
    }
  }
} catch (const ShutIn& pin) {
  std::cout << "shut_in " << pin.at << std::endl;
} catch (const std::exception& error) {
  std::cout << "error " << error.what() << std::endl;
  return 1;
}
