// The technology and the placed design, as layout/tcl/router_problem.tcl describes them.
#pragma once

#include <stdexcept>
#include <string>

#include "geometry.h"

// Metals and cuts take turns, from the lowest metal of the cells' pins up.
struct Layer {
  int width, spacing;
};

// A layer that is routed on.
struct Metal {
  int layer;
  bool vertical;
  int first_track, pitch;
  double least_area;
  // In fF for each um: of a wire alone, and what a wire one and two tracks away adds.
  double ground, coupling[2];
  // The um of outline that one um2 of gate may have on this metal, without and with diffusion.
  double antenna[2];
};

struct Via {
  int cut;        // Its layer.
  Rect rects[3];  // Below, in and above the cut.
};

struct Pin {
  int net;
  bool is_port, has_diffusion;
  double gate_area;  // In um2.
  Rect cell;
  std::vector<Shape> shapes;
};

struct Problem {
  int per_um, manufacturing_grid, nets;
  double via_capacitance;  // In fF.
  Rect die;
  std::vector<Layer> layers;
  std::vector<Metal> metals;
  std::vector<Via> vias;
  std::vector<Shape> obstacles;
  std::vector<Pin> pins;

  explicit Problem(std::istream& in) {
    in >> per_um >> manufacturing_grid >> nets >> via_capacitance >> die;
    Point origin{0, 0};
    const auto rect = [&] {
      Rect read;
      in >> read;
      return read.moved(origin);
    };
    const auto shapes = [&](std::vector<Shape>& list) {
      int count, layer;
      for (in >> count; count-- && in >> layer;) list.push_back({layer, rect()});
    };
    for (std::string word; in >> word && word != "end";) {
      if (word == "layer") {
        Layer& l = layers.emplace_back();
        in >> l.width >> l.spacing;
      } else if (word == "metal") {
        Metal& m = metals.emplace_back();
        in >> m.layer >> m.vertical >> m.first_track >> m.pitch >> m.least_area >> m.ground >>
            m.coupling[0] >> m.coupling[1] >> m.antenna[0] >> m.antenna[1];
      } else if (word == "via") {
        Via& v = vias.emplace_back();
        in >> v.cut >> v.rects[0] >> v.rects[1] >> v.rects[2];
      } else if (word == "origin") {
        in >> origin.x >> origin.y;
      } else if (word == "obstacles") {
        shapes(obstacles);
      } else if (word == "pin") {
        Pin& p = pins.emplace_back();
        in >> p.net >> p.is_port >> p.has_diffusion >> p.gate_area;
        p.cell = rect();
        shapes(p.shapes);
      } else {
        throw std::runtime_error("the router does not know the word " + word);
      }
    }
    if (!in) throw std::runtime_error("the router cannot read its problem");
  }

  bool near(const Shape& a, const Shape& b) const {
    return a.layer == b.layer && a.rect.near(b.rect, layers[a.layer].spacing);
  }

  Shape wire(int layer, Point a, Point b) const {
    return {layer, Rect::between(a, b).grown(layers[layer].width / 2)};
  }

  std::vector<Shape> shapes_of(int via, Point at) const {
    const auto& [cut, rects] = vias[via];
    return {
        {cut - 1, rects[0].moved(at)}, {cut, rects[1].moved(at)}, {cut + 1, rects[2].moved(at)}};
  }

  // The metal that is this layer, or -1.
  int metal_of(int layer) const {
    const int metal = (layer - metals[0].layer) / 2;
    return metal >= 0 && metal < int(metals.size()) && metals[metal].layer == layer ? metal : -1;
  }
};
