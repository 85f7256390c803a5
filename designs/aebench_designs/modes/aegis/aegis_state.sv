// The state of AEGIS-128L, with one Update in a cycle: draft-irtf-cfrg-aegis-aead.
module aegis_state #(
    parameter int Sbox = sbox_pkg::SboxGf4
) (
    input  logic         clk_i,
    input  logic         rst_ni,
    input  logic [127:0] key_i,
    input  logic [127:0] nonce_i,
    input  logic         load_i,    // The starting state; never with update_i.
    input  logic         update_i,
    input  logic [127:0] m0_i,
    input  logic [127:0] m1_i,
    output logic [255:0] key_stream_o,
    output logic [127:0] s2_o,
    output logic [127:0] tag_o
);

  typedef logic [127:0] term_t;
  `include "../../common/when.svh"

  localparam term_t C0 = 128'h00010102_0305080d_15223759_90e97962;
  localparam term_t C1 = 128'hdb3d1855_6dc22ff1_20113142_73b528dd;

  term_t [7:0] s, start, message, updated;

  assign start[3:0] = {C1, C0, C1, key_i ^ nonce_i};
  assign start[7:4] = {4{key_i}} ^ {C0, C1, C0, nonce_i};
  assign message = {384'b0, m1_i, 384'b0, m0_i};

  for (genvar i = 0; i < 8; i++) begin : gen_block
    term_t block_q, unused_backward, unused_final;

    aes_round #(
        .Sbox(Sbox)
    ) u_round (
        .decrypt_i (1'b0),
        .state_i   (s[(i+7)%8]),
        .key_i     (s[i] ^ message[i]),
        .forward_o (updated[i]),
        .backward_o(unused_backward),
        .final_o   (unused_final)
    );

    // The round's result comes last, and passes one gate.
    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) block_q <= '0;
      else begin
        block_q <= when(update_i, updated[i]) |
                   (when(load_i, start[i]) | when(!load_i && !update_i, block_q));
      end
    end

    assign s[i] = block_q;
  end

  assign key_stream_o = {(s[1] ^ s[6]) ^ (s[2] & s[3]), (s[2] ^ s[5]) ^ (s[6] & s[7])};
  assign s2_o = s[2];
  assign tag_o = ((s[1] ^ s[6]) ^ (s[2] ^ s[5])) ^ (s[0] ^ s[3] ^ s[4]);

endmodule
