// The round of PHOTON's P196.
package photon_pkg;

  localparam int Side = 7;
  localparam int RowConstants[Side] = '{0, 1, 2, 5, 3, 6, 4};
  localparam int Feedback[Side] = '{1, 4, 6, 1, 1, 6, 4};

  // As a plain binary matrix, a column would take 378 gates.
  localparam int Gates = 169;
  localparam int SharedGates = 62;
  localparam int Shared[SharedGates][2] = '{
      '{ 8, 10}, '{16, 18}, '{ 9, 23}, '{ 7, 17}, '{ 2, 15}, '{ 0, 11}, '{21, 24}, '{19, 22},
      '{26, 28}, '{ 3,  5}, '{29, 32}, '{ 4, 27}, '{ 6, 20}, '{ 1, 14}, '{13, 37}, '{33, 34},
      '{30, 35}, '{15, 25}, '{22, 31}, '{12, 39}, '{ 6, 16}, '{36, 38}, '{11, 30}, '{ 9, 25},
      '{17, 20}, '{38, 44}, '{28, 41}, '{30, 45}, '{13, 19}, '{12, 40}, '{ 4, 51}, '{ 1, 40},
      '{ 3, 31}, '{41, 46}, '{ 8, 42}, '{ 7, 50}, '{27, 36}, '{ 8, 18}, '{31, 33}, '{20, 21},
      '{ 1, 24}, '{23, 26}, '{19, 24}, '{ 0,  5}, '{35, 45}, '{55, 57}, '{ 6, 14}, '{43, 58},
      '{28, 42}, '{10, 37}, '{47, 61}, '{ 5, 68}, '{10, 29}, '{11, 29}, '{46, 64}, '{32, 47},
      '{43, 48}, '{18, 54}, '{27, 44}, '{34, 63}, '{49, 56}, '{ 0, 62}
  };

  `include "photon_mix.svh"
  `include "photon_round.svh"

endpackage
