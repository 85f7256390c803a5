// The steps of an operation, and its verdict.
//
// A step is armed when all that it needs is there, and acts in the next cycle, so the selects of
// the datapath come from flip-flops. A step that takes the cipher's result is armed while the cipher
// still runs and acts when the result comes, so no cycle is lost between blocks.
module cbc_hmac_control
  import cbc_hmac_pkg::*;
  import stream_pkg::*;
(
    input  logic    clk_i,
    input  logic    rst_ni,
    // To the host.
    input  logic    in_valid_i,
    output logic    in_ready_o,
    input  count_t  in_bytes_i,
    input  logic    in_last_i,
    input  logic    in_next_last_i,
    input  logic    in_decrypt_i,
    input  logic    in_id_i,
    output logic    out_valid_o,
    input  logic    out_ready_i,
    output kind_e   out_type_o,
    output count_t  out_bytes_o,
    output logic    out_last_o,
    output logic    out_ok_o,
    output logic    out_id_o,
    // To the cipher.
    input  logic    may_launch_i,
    output logic    launch_o,
    output logic    collect_o,
    output logic    decrypt_o,
    input  logic    result_valid_i,
    // To cbc_block.
    output update_t update_o,
    output logic    measure_input_o,
    output logic    measure_block_o,
    output logic    zero_fill_o,
    output logic    chain_block_o,
    output logic    chain_result_o,
    input  count_t  padding_i,
    input  logic    padding_zero_i,
    input  logic    block_zero_i,
    // To the MAC.
    output logic    feed_block_o,
    output logic    feed_length_o,
    output count_t  feed_bytes_o,
    input  logic    feeding_i,
    input  logic    digest_valid_i
);

  // One flag is set at a time. Those marked D are for decryption only.
  typedef struct packed {
    logic ad;
    logic iv;
    logic first;    // The first text block enters the cipher.
    logic next;     // A result leaves it as the next block enters.
    logic copy;     // D: the second copy of a ciphertext block.
    logic drain;    // The last result leaves the cipher.
    logic measure;  // D: its last byte gives the length of the padding.
    logic unpad;    // D: the text goes out, and then the expected padding is added to it.
    logic inspect;  // D: that must leave zeros.
    logic length;
    logic park;     // The inner digest waits here, if the hash cannot keep it.
    logic digest;
    logic tag;      // D: the received tag is added to the digest.
    logic compare;  // D: that must leave zeros.
    logic done;     // The tag or the verdict is on offer.
  } step_t;

  localparam bit Parks = !hash_pkg::Recalls;

  step_t step_q, following;
  logic armed_q, launch_q, collect_q, drop_q, add_input_q, add_digest_q;
  logic showing_q;  // The block register is on offer to the host.
  logic decrypt_q, id_q, rejected_q;

  logic loads, launches, collects, digests, takes, free, arm, waiting, act;

  assign loads = step_q.ad || step_q.iv || step_q.copy || step_q.length || step_q.tag;
  assign launches = step_q.first || step_q.next;
  assign collects = step_q.next || step_q.drain;
  assign digests = step_q.park || step_q.digest;
  assign takes = loads || launches;

  // The first block only reads the register, so it need not wait until the IV has been hashed.
  assign free = !feeding_i && !showing_q;
  assign arm = !armed_q && (free || step_q.first) && (in_valid_i || !takes) &&
               (may_launch_i || !launches) && (digest_valid_i || !digests);
  assign waiting = collect_q && !result_valid_i;
  assign act = armed_q && !waiting;

  always_comb begin
    following.ad = step_q.done || (step_q.ad && !in_last_i);
    following.iv = step_q.ad && in_last_i;
    following.first = step_q.iv;
    following.next = (step_q.first || (step_q.next && !decrypt_q)) && !in_last_i ||
                     (step_q.copy && !in_last_i && !in_next_last_i);
    following.copy = (step_q.next && decrypt_q) || step_q.inspect;
    following.drain = (step_q.first || (step_q.next && !decrypt_q)) && in_last_i ||
                      (step_q.copy && in_next_last_i);
    following.measure = step_q.drain && decrypt_q;
    following.unpad = step_q.measure;
    following.inspect = step_q.unpad;
    following.length = (step_q.drain && !decrypt_q) || (step_q.copy && in_last_i);
    following.park = Parks && step_q.length;
    following.digest = Parks ? step_q.park : step_q.length;
    following.tag = step_q.digest && decrypt_q;
    following.compare = step_q.tag;
    following.done = (step_q.digest && !decrypt_q) || step_q.compare;
  end

  logic replaces, shows, bad_count, faulty;

  assign replaces = (loads && !step_q.tag) || digests || (collects && !decrypt_q);
  assign shows = step_q.next || (step_q.drain && !decrypt_q) || step_q.measure || following.done;

  // A ciphertext is one or more whole blocks, and a block has 1 to Bytes bytes of padding.
  assign bad_count = padding_i == '0 || int'(padding_i) > Bytes;
  assign faulty = (step_q.copy && padding_i != '0) || (step_q.compare && !block_zero_i) ||
                  (step_q.inspect && (bad_count || !padding_zero_i));

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      step_q       <= '{ad: 1'b1, default: 1'b0};
      armed_q      <= 1'b0;
      launch_q     <= 1'b0;
      collect_q    <= 1'b0;
      drop_q       <= 1'b0;
      add_input_q  <= 1'b0;
      add_digest_q <= 1'b0;
      showing_q    <= 1'b0;
      decrypt_q    <= 1'b0;
      id_q         <= 1'b0;
      rejected_q   <= 1'b0;
    end else begin
      if (act) step_q <= following;
      armed_q      <= arm || waiting;
      launch_q     <= (arm && launches) || (waiting && launch_q);
      collect_q    <= (arm && collects) || waiting;
      drop_q       <= (arm && replaces) || (waiting && drop_q);
      add_input_q  <= arm && (loads || step_q.unpad);
      add_digest_q <= arm && digests;
      showing_q    <= (act && shows) || (showing_q && !out_ready_i);
      rejected_q   <= !step_q.ad && (rejected_q || (armed_q && faulty));
      if (step_q.iv && armed_q) begin
        decrypt_q <= in_decrypt_i;
        id_q      <= in_id_i;
      end
    end
  end

  assign in_ready_o = act && takes;
  assign out_valid_o = showing_q;
  assign out_type_o = !step_q.done ? KindText : decrypt_q ? KindVerdict : KindTag;
  assign out_bytes_o = step_q.unpad ? -padding_i & count_t'(Bytes - 1) : count_t'(Bytes);
  assign out_last_o = step_q.done;
  assign out_ok_o = !rejected_q;
  assign out_id_o = id_q;

  assign launch_o = launch_q;
  assign collect_o = collect_q;
  assign decrypt_o = decrypt_q;

  assign update_o = '{
          drop: drop_q,
          add_input: add_input_q,
          add_result: collect_q && result_valid_i,
          add_digest: add_digest_q
      };
  assign measure_input_o = !step_q.unpad && !step_q.inspect;
  assign measure_block_o = step_q.measure;
  assign zero_fill_o = hash_pkg::WholeWords && step_q.ad;
  assign chain_block_o = step_q.first && !decrypt_q;
  assign chain_result_o = step_q.next && !decrypt_q;

  assign feed_block_o = act && ((step_q.ad && in_bytes_i != '0) || step_q.iv || step_q.copy ||
                                step_q.park || (collects && !decrypt_q));
  assign feed_length_o = act && step_q.length;
  assign feed_bytes_o = step_q.ad ? in_bytes_i : count_t'(Bytes);

endmodule
