// The datapath of COPA and COLM: a mask, a cipher, the mode's link, a second cipher and a mask.
//
//   result = cipher(cipher(operand ^ input mask) ^ link) ^ output mask
//
// Both directions pass the layers in the same order, so no multiplexer lies on a block's way. Each
// mask moves on as blocks pass its own end, which lets any number of them be in flight. AD passes
// the first layer only.
module two_layers
  import cipher_pkg::*;
  import two_layers_pkg::*;
#(
    parameter int Stages = 1,
    parameter int Sbox = DefaultSbox,
    localparam int Bytes = BlockBits / 8
) (
    input  logic clk_i,
    input  logic rst_ni,
    input  key_t key_i,
    input  logic key_valid_i,
    output logic key_ready_o,

    input  logic                       idle_i,     // All output has been delivered.
    output logic                       fresh_o,    // From the next cycle both masks are L = E(0).
    input  feed_t                      feed_i,
    output logic                       ready_o,    // An operand on offer is taken.
    input  block_t                     in_data_i,
    input  logic [$clog2(Bytes+1)-1:0] in_bytes_i,
    input  block_t                     sum_i,
    output block_t                     operand_o,

    output logic   drained_o,  // The first layer is empty.
    output route_t route_o,
    output logic   passed_o,   // A result leaves the first layer:
    output block_t middle_o,   // this one.
    input  block_t link_i,

    output logic    valid_o,
    output logic    ordinary_o,  // The next result is that of an ordinary block.
    input  logic    accept_i,
    output block_t  result_o,
    input  factor_t out_factor_i,
    output block_t  out_mask_o
);

  if (BlockBits != 128) begin : gen_bad_block
    $error("COPA and COLM need blocks of 128 bits, not %0d", BlockBits);
  end

  // Of the first layer and, in index 1, of the second.
  logic [1:0] key_valid, key_ready;
  logic first_offer, first_valid, first_accept, second_ready;
  logic drain, zero, subkey;
  route_t route_q;
  logic [Stages-1:0] in_first;
  logic [2*Stages-1:0] ordinaries;

  /////////////
  // Control //
  /////////////

  two_layers_subkey u_subkey (
      .cipher_key_valid_o(key_valid),
      .cipher_key_ready_i(key_ready),
      .finish_i          (feed_i.finish),
      .drained_i         (drained_o),
      .ready_i           (ready_o),
      .valid_i           (first_valid),
      .drain_o           (drain),
      .zero_o            (zero),
      .subkey_o          (subkey),
      .*
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) route_q <= RouteAside;
    else if (feed_i.open) route_q <= feed_i.inverse ? RouteInverse : RouteForward;
    else if (drain && drained_o) route_q <= RouteAside;
  end

  assign route_o = route_q;
  assign first_offer = feed_i.offer || zero;
  assign first_accept = route_q.onward ? second_ready : !subkey || idle_i;
  assign passed_o = first_valid && first_accept;
  assign drained_o = !in_first[0];
  assign ordinary_o = ordinaries[0];

  block_tally #(
      .Most(Stages)
  ) u_in_first (
      .enter_i(first_offer && ready_o),
      .leave_i(passed_o),
      .count_o(in_first),
      .*
  );

  block_tally #(
      .Most(2 * Stages)
  ) u_ordinary (
      .enter_i(feed_i.offer && feed_i.ordinary && ready_o),
      .leave_i(valid_o && accept_i && ordinary_o),
      .count_o(ordinaries),
      .*
  );

  //////////////
  // Datapath //
  //////////////

  block_t keep, pad, in_mask, second_out;

  byte_mask #(
      .Bytes(Bytes)
  ) u_bytes (
      .bytes_i(in_bytes_i),
      .keep_o (keep),
      .pad_o  (pad)
  );

  assign operand_o = when(feed_i.use_beat, keep) & in_data_i | when(feed_i.use_pad, pad) |
                     when(feed_i.use_sum, sum_i);

  two_layers_mask u_in_mask (
      .factor_i(drain ? '0 : feed_i.factor),
      .load_i  (feed_i.copy || fresh_o),
      .value_i (out_mask_o),
      .mask_o  (in_mask),
      .*
  );

  block_cipher #(
      .Inverse(1'b1),
      .Stages (Stages),
      .Sbox   (Sbox)
  ) u_first (
      .key_valid_i (key_valid[0]),
      .key_ready_o (key_ready[0]),
      .in_valid_i  (first_offer),
      .in_ready_o  (ready_o),
      .in_data_i   (operand_o ^ in_mask),
      .in_tweak_i  ('0),
      .in_decrypt_i(route_q.inverse),
      .out_valid_o (first_valid),
      .out_ready_i (first_accept),
      .out_data_o  (middle_o),
      .*
  );

  block_cipher #(
      .Inverse(1'b1),
      .Stages (Stages),
      .Sbox   (Sbox)
  ) u_second (
      .key_valid_i (key_valid[1]),
      .key_ready_o (key_ready[1]),
      .in_valid_i  (first_valid && route_q.onward),
      .in_ready_o  (second_ready),
      .in_data_i   (middle_o ^ link_i),
      .in_tweak_i  ('0),
      .in_decrypt_i(route_q.inverse),
      .out_valid_o (valid_o),
      .out_ready_i (accept_i),
      .out_data_o  (second_out),
      .*
  );

  two_layers_mask u_out_mask (
      .factor_i(out_factor_i),
      .load_i  (subkey && idle_i),
      .value_i (middle_o),
      .mask_o  (out_mask_o),
      .*
  );

  assign result_o = second_out ^ out_mask_o;

  `include "../../common/assertions.svh"

  assert property (feed_i.open |-> in_first == '0);
  assert property (fresh_o |-> ordinaries == '0);
  assert property (drain || zero || subkey |-> !feed_i.offer);

endmodule
