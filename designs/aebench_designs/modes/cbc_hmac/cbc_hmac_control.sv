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

  // Each state is one step. Those marked D are for decryption only.
  typedef enum {
    Ad,
    Iv,
    First,    // The first text block enters the cipher.
    Next,     // A result leaves it as the next block enters.
    Copy,     // D: the second copy of a ciphertext block.
    Drain,    // The last result leaves the cipher.
    Measure,  // D: its last byte gives the length of the padding.
    Unpad,    // D: the text goes out, and then the expected padding is added to it.
    Inspect,  // D: that must leave zeros.
    Length,
    Park,     // The inner digest waits here, if the hash cannot keep it.
    Digest,
    Tag,      // D: the received tag is added to the digest.
    Compare,  // D: that must leave zeros.
    Done      // The tag or the verdict is on offer.
  } state_e;

  localparam bit Parks = !hash_pkg::Recalls;

  logic [Done:0] state_q;
  logic armed_q, launch_q, collect_q, drop_q, add_input_q, add_digest_q;
  logic showing_q;  // The block register is on offer to the host.
  logic decrypt_q, id_q, rejected_q;

  logic parking, loads, launches, collects, digests, takes, free, arm, waiting, act;

  assign parking = Parks && state_q[Park];
  assign loads = state_q[Ad] || state_q[Iv] || state_q[Copy] || state_q[Length] || state_q[Tag];
  assign launches = state_q[First] || state_q[Next];
  assign collects = state_q[Next] || state_q[Drain];
  assign digests = parking || state_q[Digest];
  assign takes = loads || launches;

  // The first block only reads the register, so it need not wait until the IV has been hashed.
  assign free = !feeding_i && !showing_q;
  assign arm = !armed_q && (free || state_q[First]) && (in_valid_i || !takes) &&
               (may_launch_i || !launches) && (digest_valid_i || !digests);
  assign waiting = collect_q && !result_valid_i;
  assign act = armed_q && !waiting;

  function automatic state_e next_state(state_e state);
    if (!act) return state;
    unique case (state)
      Ad:      if (in_last_i) return Iv;
      Iv:      return First;
      First:   return in_last_i ? Drain : Next;
      Next:    return decrypt_q ? Copy : in_last_i ? Drain : Next;
      Copy:    return in_last_i ? Length : in_next_last_i ? Drain : Next;
      Drain:   return decrypt_q ? Measure : Length;
      Measure: return Unpad;
      Unpad:   return Inspect;
      Inspect: return Copy;
      Length:  return Parks ? Park : Digest;
      Park:    if (Parks) return Digest;
      Digest:  return decrypt_q ? Tag : Done;
      Tag:     return Compare;
      Compare: return Done;
      Done:    return Ad;
    endcase
    return state;
  endfunction

  `include "../../common/state_machine.svh"

  logic replaces, shows, bad_count, faulty;

  assign replaces = (loads && !state_q[Tag]) || digests || (collects && !decrypt_q);
  assign shows = state_q[Next] || (state_q[Drain] && !decrypt_q) || state_q[Measure] ||
                 (state_q[Digest] && !decrypt_q) || state_q[Compare];

  // A ciphertext is one or more whole blocks, and a block has 1 to Bytes bytes of padding.
  assign bad_count = padding_i == '0 || int'(padding_i) > Bytes;
  assign faulty = (state_q[Copy] && padding_i != '0) || (state_q[Compare] && !block_zero_i) ||
                  (state_q[Inspect] && (bad_count || !padding_zero_i));

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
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
      armed_q      <= arm || waiting;
      launch_q     <= (arm && launches) || (waiting && launch_q);
      collect_q    <= (arm && collects) || waiting;
      drop_q       <= (arm && replaces) || (waiting && drop_q);
      add_input_q  <= arm && (loads || state_q[Unpad]);
      add_digest_q <= arm && digests;
      showing_q    <= (act && shows) || (showing_q && !out_ready_i);
      rejected_q   <= !state_q[Ad] && (rejected_q || (armed_q && faulty));
      if (state_q[Iv] && armed_q) begin
        decrypt_q <= in_decrypt_i;
        id_q      <= in_id_i;
      end
    end
  end

  assign in_ready_o = act && takes;
  assign out_valid_o = showing_q;
  assign out_type_o = !state_q[Done] ? KindText : decrypt_q ? KindVerdict : KindTag;
  assign out_bytes_o = state_q[Unpad] ? -padding_i & count_t'(Bytes - 1) : count_t'(Bytes);
  assign out_last_o = state_q[Done];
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
  assign measure_input_o = !state_q[Unpad] && !state_q[Inspect];
  assign measure_block_o = state_q[Measure];
  assign zero_fill_o = hash_pkg::WholeWords && state_q[Ad];
  assign chain_block_o = state_q[First] && !decrypt_q;
  assign chain_result_o = state_q[Next] && !decrypt_q;

  assign feed_block_o = act && ((state_q[Ad] && in_bytes_i != '0) || state_q[Iv] || state_q[Copy] ||
                                parking || (collects && !decrypt_q));
  assign feed_length_o = act && state_q[Length];
  assign feed_bytes_o = state_q[Ad] ? in_bytes_i : count_t'(Bytes);

  `include "../../common/assertions.svh"

  assert property (in_ready_o |-> in_valid_i);
  assert property (launch_q || collect_q || drop_q || add_input_q || add_digest_q |-> armed_q);
  // The block register stands still while the host or the hash reads it.
  assert property (!free |-> update_o == '0);

endmodule
