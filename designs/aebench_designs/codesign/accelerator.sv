// The block cipher and the hash's multiplier, as custom instructions of the processor.
//
// It keeps the cipher's key, and the tweak or the hash's key, so that the firmware sends each only
// when it changes. An instruction waits for what it needs, and a call runs on beside the processor.
module accelerator
  import cipher_pkg::*;
  import codesign_pkg::*;
#(
    parameter int Hash = NoHash,
    parameter int Sbox = DefaultSbox
) (
    input  logic       clk_i,
    input  logic       rst_ni,
    input  logic       valid_i,
    output logic       ready_o,
    input  operation_e operation_i,
    input  logic [1:0] index_i,
    input  logic [63:0] operands_i,
    output word_t      result_o
);

  logic [63:0] half_q;
  logic [127:0] block, key_q, second_q, encrypted, digest;
  logic cipher_ready, cipher_valid, key_ready, hash_ready, hash_settled;
  logic new_key_q;  // The cipher is yet to be told.

  function automatic logic asks(operation_e operation);
    return valid_i && operation_i == operation;
  endfunction

  assign block = {half_q, operands_i};

  always_comb begin
    unique case (operation_i)
      FirstHalf:             ready_o = 1'b1;
      SetKey:                ready_o = cipher_ready;
      SetSecond:             ready_o = hash_settled;
      Encrypt:               ready_o = cipher_ready && !new_key_q;
      Absorb:                ready_o = hash_ready;
      ReadBlock:             ready_o = cipher_valid;
      ClearHash, ReadDigest: ready_o = hash_settled;
    endcase
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {half_q, key_q, second_q, new_key_q} <= '0;
    else begin
      if (asks(FirstHalf)) half_q <= operands_i;
      if (asks(SetKey) && ready_o) key_q <= block;
      if (asks(SetSecond) && ready_o) second_q <= block;
      new_key_q <= (asks(SetKey) && ready_o) || (new_key_q && !key_ready);
    end
  end

  // A result stays on offer until the next block or key replaces it.
  block_cipher #(
      .Sbox(Sbox)
  ) u_cipher (
      .clk_i,
      .rst_ni,
      .key_i       (key_q),
      .key_valid_i (new_key_q),
      .key_ready_o (key_ready),
      .in_valid_i  (asks(Encrypt) && !new_key_q),
      .in_ready_o  (cipher_ready),
      .in_data_i   (block),
      .in_tweak_i  (tweak_t'(second_q)),
      .in_decrypt_i(1'b0),
      .out_valid_o (cipher_valid),
      .out_ready_i (asks(Encrypt) || asks(SetKey)),
      .out_data_o  (encrypted)
  );

  if (Hash == NoHash) begin : gen_no_hash
    assign {hash_ready, hash_settled} = '1;
    assign digest = '0;
  end else begin : gen_hash
    // POLYVAL is GHASH of reversed bytes, under a key times x: RFC 8452, appendix A.
    function automatic logic [127:0] ordered(logic [127:0] bytes);
      logic [127:0] reversed = {<<8{bytes}};
      return Hash == Polyval ? reversed : bytes;
    endfunction

    logic [127:0] key, subkey, sum;
    logic absorb;

    assign key = ordered(second_q);
    assign subkey = Hash == Polyval ? (key >> 1) ^ {{8{key[0]}} & 8'he1, 120'b0} : key;
    assign absorb = asks(Absorb) && hash_ready;
    assign digest = ordered(sum);

    ghash #(
        .Cycles(block_cycles(1))
    ) u_hash (
        .clk_i,
        .rst_ni,
        .subkey_i     (subkey),
        .clear_i      (asks(ClearHash) && hash_settled),
        .addend_i     ('0),
        .late_addend_i({128{absorb}} & ordered(block)),
        .multiply_i   (absorb),
        .ready_o      (hash_ready),
        .settled_o    (hash_settled),
        .digest_o     (sum)
    );
  end

  assign result_o = word_of(operation_i == ReadDigest ? digest : encrypted, index_i);

endmodule
