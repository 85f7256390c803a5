// PHOTON's MixColumnsSerial, as a shallow network of XOR gates. The designers' serial steps would
// be some twenty gates deep. The package that includes this file declares:
//
//   Side      The cells in a row or a column.
//   Feedback  The last row of the serial matrix.
//   Shared    The inputs of SharedGates gates, by Paar's greedy rule: take the pair of signals that
//             most outputs still need, unless that makes one deeper than MaxDepth. The list decides
//             only the network's size.
//   Gates     The size that follows.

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

// The definition: a step of a feedback shift register for each cell.
function automatic line_t mix_serially(line_t column);
  for (int step = 0; step < Side; step++) begin
    cell_t bottom = '0;
    for (int k = 0; k < Side; k++) bottom ^= multiply(column[k], cell_t'(Feedback[k]));
    column = {bottom, column[Side-1:1]};
  end
  return column;
endfunction

// The column's bits are the first signals, and the outputs of the gates follow.
localparam int LineBits = $bits(line_t);
localparam int Signals = LineBits + Gates;
localparam int MaxDepth = 5;
typedef logic [$clog2(Signals)-1:0] signal_t;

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
    signal_t a = signal_t'(Shared[gate][0]), b = signal_t'(Shared[gate][1]);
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
