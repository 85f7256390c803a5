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

  // One flag is set at a time, and none between messages. Each hash is key, message and finish.
  typedef struct packed {
    logic key;
    logic message;
    logic recall;
    logic finish;
    logic digest;
  } phase_t;

  phase_t phase_d, phase_q;
  logic outer_q;
  index_t index_q;
  logic hash_ready, hash_done;

  logic end_key, end_message, end_recall, end_finish, end_digest, recall_next;

  assign end_key = phase_q.key && hash_ready && index_q == index_t'(BlockWords - 1);
  assign end_message = in_ready_o && in_valid_i && (in_piece_i.last || outer_q);
  assign end_recall = phase_q.recall && hash_ready && index_q == index_t'(DigestWords - 1);
  assign end_finish = phase_q.finish && hash_ready;
  assign end_digest = phase_q.digest && digest_ready_i;
  assign recall_next = Recalls && !outer_q;

  always_comb begin
    phase_d.key = (phase_q == '0 && in_valid_i) || (end_finish && recall_next) ||
                  (end_digest && !outer_q) || (phase_q.key && !end_key);
    phase_d.message = (end_key && !(Recalls && outer_q)) || (phase_q.message && !end_message);
    phase_d.recall = Recalls && ((end_key && outer_q) || (phase_q.recall && !end_recall));
    phase_d.finish = end_message || end_recall || (phase_q.finish && !hash_ready);
    phase_d.digest = (end_finish && !recall_next) || (phase_q.digest && !digest_ready_i);
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      phase_q <= '0;
      outer_q <= 1'b0;
      index_q <= '0;
    end else begin
      phase_q <= phase_d;
      if (end_digest || (end_finish && recall_next)) outer_q <= !outer_q;
      if (end_key || end_recall) index_q <= '0;
      else if (hash_ready && (phase_q.key || phase_q.recall)) index_q <= index_q + 1'b1;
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
      .in_valid_i(phase_q.key || phase_q.recall || phase_q.finish || (phase_q.message && in_valid_i)),
      .in_ready_o(hash_ready),
      .in_data_i(phase_q.message ? in_piece_i.data : key_word),
      .in_bytes_i(phase_q.message ? in_piece_i.bytes : word_bytes_t'(WordBytes)),
      .in_recall_i(phase_q.recall),
      .in_finish_i(phase_q.finish),
      .digest_valid_o(hash_done),
      .digest_o
  );

  assign in_ready_o = phase_q.message && hash_ready;
  assign digest_valid_o = phase_q.digest && hash_done;

endmodule
