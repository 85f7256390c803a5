// HMAC over any hash, with a key of up to one block: RFC 2104.
//
// Both key blocks are hashed anew for every message, so no state is stored for a key. If the hash
// cannot recall its digest, this module offers the inner digest and expects it back as one word.
module hmac
  import hash_pkg::*;
  import cbc_hmac_pkg::*;
#(
    parameter int KeyBits = 128
) (
    input  logic               clk_i,
    input  logic               rst_ni,
    input  logic [KeyBits-1:0] key_i,
    input  logic               in_valid_i,
    output logic               in_ready_o,
    input  piece_t             in_piece_i,
    output logic               digest_valid_o,
    input  logic               digest_ready_i,
    output digest_t            digest_o
);

  localparam int WordBytes = WordBits / 8;
  localparam int PaddedBits = BlockWords * WordBits;

  if (KeyBits > PaddedBits) begin : gen_bad_key
    $error("The MAC key must fit into one block of the hash");
  end

  typedef logic [$clog2(BlockWords)-1:0] index_t;

  // Each of the two hashes is a key block, a message and its end.
  typedef enum {
    Idle,
    Key,
    Message,
    Recall,   // The outer hash's message, if the hash keeps its digest.
    Finish,
    Digest
  } state_e;

  logic [Digest:0] state_q;
  logic outer_q;
  index_t index_q;
  logic hash_ready, hash_done;

  logic recalling, end_key, end_message, end_recall, end_finish, end_digest, recall_next;

  assign recalling = Recalls && state_q[Recall];
  assign end_key = state_q[Key] && hash_ready && index_q == index_t'(BlockWords - 1);
  assign end_message = in_ready_o && in_valid_i && (in_piece_i.last || outer_q);
  assign end_recall = recalling && hash_ready && index_q == index_t'(DigestWords - 1);
  assign end_finish = state_q[Finish] && hash_ready;
  assign end_digest = state_q[Digest] && digest_ready_i;
  assign recall_next = Recalls && !outer_q;

  function automatic state_e next_state(state_e state);
    unique case (state)
      Idle:    if (in_valid_i) return Key;
      Key:     if (end_key) return Recalls && outer_q ? Recall : Message;
      Message: if (end_message) return Finish;
      Recall:  if (end_recall) return Finish;
      Finish:  if (end_finish) return recall_next ? Key : Digest;
      Digest:  if (end_digest) return outer_q ? Idle : Key;
    endcase
    return state;
  endfunction

  `include "../../common/state_machine.svh"

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      outer_q <= 1'b0;
      index_q <= '0;
    end else begin
      if (end_digest || (end_finish && recall_next)) outer_q <= !outer_q;
      if (end_key || end_recall) index_q <= '0;
      else if (hash_ready && (state_q[Key] || recalling)) index_q <= index_q + 1'b1;
    end
  end

  logic [PaddedBits-1:0] padded_key;
  word_t key_word;

  assign padded_key = PaddedBits'(key_i) << PaddedBits - KeyBits;

  always_comb begin
    key_word = '0;
    for (int i = 0; i < BlockWords; i++) begin
      key_word |= {WordBits{index_q == index_t'(i)}} & padded_key[PaddedBits-1-WordBits*i-:WordBits];
    end
    key_word ^= {WordBytes{outer_q ? 8'h5c : 8'h36}};
  end

  hash u_hash (
      .clk_i,
      .rst_ni,
      .in_valid_i(state_q[Key] || recalling || state_q[Finish] || (state_q[Message] && in_valid_i)),
      .in_ready_o(hash_ready),
      .in_data_i(state_q[Message] ? in_piece_i.data : key_word),
      .in_bytes_i(state_q[Message] ? in_piece_i.bytes : word_bytes_t'(WordBytes)),
      .in_recall_i(recalling),
      .in_finish_i(state_q[Finish]),
      .digest_valid_o(hash_done),
      .digest_o
  );

  assign in_ready_o = state_q[Message] && hash_ready;
  assign digest_valid_o = state_q[Digest] && hash_done;

  `include "../../common/assertions.svh"

  assert property (handshake(digest_valid_o, digest_ready_i, digest_o));
  assert property (digest_ready_i |-> digest_valid_o);
  assert property (state_q[Idle] |-> !outer_q && index_q == '0);

endmodule
