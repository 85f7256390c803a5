// A net's route: a tree of edges that joins its terminals.
#pragma once

#include "usage.h"

struct Terminal {
  int pin;
  int access = -1;
  // Against the antenna effect, a lead may take a gate up to this metal before it joins the tree.
  int jumper = -1;
  std::vector<int> lead = {};
  int tip = -1;  // The node at which it joins.

  void release() { access = tip = -1, lead.clear(); }
};

struct Route {
  std::vector<Terminal> terminals;
  std::vector<int> trunk;
  float top_toll = 0;

  std::vector<int> edges() const {
    std::vector<int> all = trunk;
    for (const Terminal& terminal : terminals)
      all.insert(all.end(), terminal.lead.begin(), terminal.lead.end());
    return all;
  }

  std::vector<int> parts() const {
    std::vector<int> all = edges();
    for (const Terminal& terminal : terminals) {
      if (terminal.access >= 0) all.push_back(terminal.access);
    }
    return all;
  }

  void clear() {
    trunk.clear();
    for (Terminal& terminal : terminals) terminal.release();
  }
};

// Numbers the nodes of some edges from 0, and keeps which of them are joined.
class Nodes {
 public:
  // `numbers` has a place for each node of the grid. Those in use are -1 before and after.
  explicit Nodes(std::vector<int>& numbers) : numbers_(numbers) {}
  Nodes(const Nodes&) = delete;
  ~Nodes() {
    for (int node : all) numbers_[node] = -1;
  }

  std::vector<int> all, degrees;

  int number(int node) {
    if (numbers_[node] < 0) {
      numbers_[node] = all.size();
      parents_.push_back(all.size()), all.push_back(node), degrees.push_back(0);
    }
    return numbers_[node];
  }

  // The number of one node that stands for all that are joined to this one.
  int root(int node) {
    int n = number(node);
    while (parents_[n] != n) n = parents_[n] = parents_[parents_[n]];
    return n;
  }

  void join(int a, int b) {
    const int first = root(a), second = root(b);
    parents_[first] = second;
    ++degrees[number(a)], ++degrees[number(b)];
  }

 private:
  std::vector<int>& numbers_;
  std::vector<int> parents_;
};
