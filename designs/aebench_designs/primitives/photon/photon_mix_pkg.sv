// MixColumnsSerial of PHOTON's P196, as a shallow network of XOR gates.
//
// The designers' seven serial steps would be some twenty gates deep. The same map as a binary
// matrix takes 378 gates. Sharing the sums that several outputs need leaves 169, five deep.
package photon_mix_pkg;

  localparam int Side = 7;

  typedef logic [3:0] cell_t;
  typedef cell_t [Side-1:0] line_t;  // A row or a column.

  // The product in GF(16), modulo x^4 + x + 1.
  function automatic cell_t multiply(cell_t a, cell_t b);
    cell_t product = '0;
    for (int i = 3; i >= 0; i--) begin
      product = {product[2:0], 1'b0} ^ (product[3] ? 4'h3 : '0) ^ (b[i] ? a : '0);
    end
    return product;
  endfunction

  localparam cell_t Feedback[Side] = '{1, 4, 6, 1, 1, 6, 4};

  // The definition: seven steps of a feedback shift register.
  function automatic line_t mix_serially(line_t column);
    for (int step = 0; step < Side; step++) begin
      cell_t bottom = '0;
      for (int k = 0; k < Side; k++) bottom ^= multiply(column[k], Feedback[k]);
      column = {bottom, column[Side-1:1]};
    end
    return column;
  endfunction

  // A signal is numbered 0 to 27 if it is a bit of the column, and 28 + g if it leaves gate g.
  localparam int LineBits = $bits(line_t);
  localparam int Gates = 169;
  localparam int Signals = LineBits + Gates;
  localparam int MaxDepth = 5;
  typedef logic [$clog2(Signals)-1:0] signal_t;

  // The inputs of the shared gates, by Paar's greedy rule: take the pair that most outputs still
  // need, unless that makes one deeper than MaxDepth. The list decides only the network's size.
  localparam int SharedGates = 62;
  localparam signal_t Shared[SharedGates][2] = '{
      '{ 8, 10}, '{16, 18}, '{ 9, 23}, '{ 7, 17}, '{ 2, 15}, '{ 0, 11}, '{21, 24}, '{19, 22},
      '{26, 28}, '{ 3,  5}, '{29, 32}, '{ 4, 27}, '{ 6, 20}, '{ 1, 14}, '{13, 37}, '{33, 34},
      '{30, 35}, '{15, 25}, '{22, 31}, '{12, 39}, '{ 6, 16}, '{36, 38}, '{11, 30}, '{ 9, 25},
      '{17, 20}, '{38, 44}, '{28, 41}, '{30, 45}, '{13, 19}, '{12, 40}, '{ 4, 51}, '{ 1, 40},
      '{ 3, 31}, '{41, 46}, '{ 8, 42}, '{ 7, 50}, '{27, 36}, '{ 8, 18}, '{31, 33}, '{20, 21},
      '{ 1, 24}, '{23, 26}, '{19, 24}, '{ 0,  5}, '{35, 45}, '{55, 57}, '{ 6, 14}, '{43, 58},
      '{28, 42}, '{10, 37}, '{47, 61}, '{ 5, 68}, '{10, 29}, '{11, 29}, '{46, 64}, '{32, 47},
      '{43, 48}, '{18, 54}, '{27, 44}, '{34, 63}, '{49, 56}, '{ 0, 62}
  };

  typedef struct packed {
    signal_t [Gates-1:0]    left, right;
    signal_t [LineBits-1:0] outputs;
  } network_t;

  function automatic network_t build_network();
    network_t network = '0;
    logic [LineBits-1:0][Signals-1:0] terms = '0;  // For each output, what it has yet to sum.
    logic [Signals-1:0][3:0] depth = '0;
    int gate = 0;

    for (int from = 0; from < LineBits; from++) begin
      logic [LineBits-1:0] image = mix_serially(line_t'(1) << from);
      for (int to = 0; to < LineBits; to++) terms[to][from] = image[to];
    end

    for (gate = 0; gate < SharedGates; gate++) begin
      signal_t a = Shared[gate][0], b = Shared[gate][1];
      network.left[gate] = a;
      network.right[gate] = b;
      depth[LineBits+gate] = (depth[a] > depth[b] ? depth[a] : depth[b]) + 1'b1;
      for (int to = 0; to < LineBits; to++) begin
        if (terms[to][a] && terms[to][b]) begin
          terms[to][a] = 1'b0;
          terms[to][b] = 1'b0;
          terms[to][LineBits+gate] = 1'b1;
        end
      end
    end

    // Each output sums the rest in pairs, the earliest signals first.
    for (int to = 0; to < LineBits; to++) begin
      logic paired = 1'b1;
      for (int level = 0; level <= MaxDepth; level++) begin
        for (int s = 0; s < LineBits + gate; s++) begin
          if (terms[to][s] && int'(depth[s]) == level) begin
            if (paired) begin
              network.outputs[to] = signal_t'(s);
            end else begin
              network.left[gate] = network.outputs[to];
              network.right[gate] = signal_t'(s);
              depth[LineBits+gate] = 4'(level + 1);
              terms[to][LineBits+gate] = 1'b1;
              gate++;
            end
            paired = !paired;
          end
        end
      end
    end
    return network;
  endfunction

  localparam network_t Network = build_network();

  function automatic line_t mix(line_t column);
    logic [Signals-1:0] signals = Signals'(column);
    logic [LineBits-1:0] mixed;
    for (int g = 0; g < Gates; g++) begin
      signals[LineBits+g] = signals[Network.left[g]] ^ signals[Network.right[g]];
    end
    for (int to = 0; to < LineBits; to++) mixed[to] = signals[Network.outputs[to]];
    return mixed;
  endfunction

endpackage
