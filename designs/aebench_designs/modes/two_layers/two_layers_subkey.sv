// Loads a key into both ciphers, and has the first of them make L = E(0) for every operation.
//
// L has no register. The first layer computes it while the second finishes the operation before,
// and holds it until the masks are free.
module two_layers_subkey (
    input  logic       clk_i,
    input  logic       rst_ni,
    input  logic       key_valid_i,
    output logic       key_ready_o,
    output logic [1:0] cipher_key_valid_o,
    input  logic [1:0] cipher_key_ready_i,

    input  logic finish_i,   // An operation has no more blocks for the first layer.
    input  logic drained_i,  // That layer is empty,
    input  logic ready_i,    // takes a block,
    input  logic valid_i,    // or offers a result.
    input  logic idle_i,     // All output has been delivered.
    output logic drain_o,    // Waiting for the first layer to empty.
    output logic zero_o,     // Offering it the zero block.
    output logic subkey_o,   // Its next result is L.
    output logic fresh_o     // L was taken in the cycle before.
);

  logic key_q, drain_q, zero_q, subkey_q, fresh_q;
  logic [1:0] loading_q;
  logic new_key, delivered;

  assign new_key = key_valid_i && !(key_q || drain_q || zero_q || subkey_q);
  assign key_ready_o = key_q && loading_q == '0;
  assign delivered = subkey_q && valid_i && idle_i;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      loading_q <= '0;
      key_q     <= 1'b0;
      drain_q   <= 1'b0;
      zero_q    <= 1'b0;
      subkey_q  <= 1'b0;
      fresh_q   <= 1'b0;
    end else begin
      loading_q <= {2{new_key}} | loading_q & ~cipher_key_ready_i;
      key_q     <= new_key || (key_q && !key_ready_o);
      drain_q   <= key_ready_o || finish_i || (drain_q && !drained_i);
      zero_q    <= (drain_q && drained_i) || (zero_q && !ready_i);
      subkey_q  <= (zero_q && ready_i) || (subkey_q && !delivered);
      fresh_q   <= delivered;
    end
  end

  assign cipher_key_valid_o = loading_q;
  assign drain_o = drain_q;
  assign zero_o = zero_q;
  assign subkey_o = subkey_q;
  assign fresh_o = fresh_q;

endmodule
