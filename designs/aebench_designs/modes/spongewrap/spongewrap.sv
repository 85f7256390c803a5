// SpongeWrap over any permutation, on the stream interface: see docs/designs/spongewrap.md.
//
// An operation is a row of steps: the key's blocks, the header and text beats, the tag's blocks
// and, when decrypting, the verdict. A step happens in the last cycle of the call before it. It is
// decoded a cycle earlier, while the host holds the beat, so that wide selects leave flip-flops.
module spongewrap
  import stream_pkg::*;
#(
    parameter  int BlockBytes    = 4,
    parameter  int KeyBytes      = 12,
    parameter  int TagBytes      = 8,
    parameter  int Unroll        = 1,
    // Registers the block to absorb, which pays if choosing it takes longer than a round.
    parameter  int RegisterBlock = 0,
    localparam int BlockBits     = 8 * BlockBytes,
    localparam int CountBits     = $clog2(BlockBytes + 1)
) (
    input  logic                  clk_i,
    input  logic                  rst_ni,
    input  logic [8*KeyBytes-1:0] key_i,
    input  logic                  key_valid_i,
    output logic                  key_ready_o,
    input  logic                  in_valid_i,
    output logic                  in_ready_o,
    input  logic [BlockBits-1:0]  in_data_i,
    input  kind_e                 in_type_i,
    input  logic [CountBits-1:0]  in_bytes_i,
    input  logic                  in_last_i,
    input  logic                  in_next_last_i,
    input  logic                  in_decrypt_i,
    input  logic                  in_id_i,
    output logic                  out_valid_o,
    input  logic                  out_ready_i,
    output logic [BlockBits-1:0]  out_data_o,
    output kind_e                 out_type_o,
    output logic [CountBits-1:0]  out_bytes_o,
    output logic                  out_last_o,
    output logic                  out_ok_o,
    output logic                  out_id_o
);

  localparam int KeyBlocks = KeyBytes / BlockBytes;
  localparam int TagBlocks = TagBytes / BlockBytes;
  localparam int RateBits = BlockBits + 2;  // A full block, its frame bit and the padding bit.

  if (KeyBlocks < 1 || KeyBytes % BlockBytes != 0) begin : gen_bad_key
    $error("KeyBytes must be a positive multiple of BlockBytes");
  end
  if (TagBlocks < 1 || TagBytes % BlockBytes != 0) begin : gen_bad_tag
    $error("TagBytes must be a positive multiple of BlockBytes");
  end
  if (RateBits >= permutation_pkg::StateBits) begin : gen_bad_block
    $error("BlockBytes leaves the permutation no capacity");
  end

  typedef logic [BlockBits-1:0] block_t;
  typedef logic [RateBits-1:0] rate_t;

  // The ports have a block's first byte at the top, the state at the bottom.
  function automatic block_t swap_bytes(block_t block);
    block_t swapped;
    for (int i = 0; i < BlockBytes; i++) swapped[8*i+:8] = block[BlockBits-1-8*i-:8];
    return swapped;
  endfunction

  // Sequence

  // Key and Tag each begin a row of states, with one for each block.
  typedef enum {
    Key     = 0,
    Data    = KeyBlocks,  // A step for each header or text beat.
    Tag     = KeyBlocks + 1,
    Verdict = KeyBlocks + 1 + TagBlocks
  } state_e;

  localparam int LastTag = Verdict - 1;

  typedef struct packed {
    logic                 armed;
    logic [KeyBlocks-1:0] key;      // Absorbs this block of the key; the first starts afresh.
    logic                 beat;     // Takes an input beat.
    logic                 squeeze;  // Gives or checks a block of the tag.
    logic                 emit;     // Offers an output beat.
    logic                 start;    // Goes on with another call.
  } action_t;

  logic [Verdict:0] state_q;
  action_t action;  // What the step does.
  action_t action_q;  // The same, but zero until the step can happen.
  logic decrypt_q, id_q;
  logic is_header, is_text, is_tag, squeezing, due, awaits_host, arm, unblocked, done;

  // The plan sends only AD, text and tag, so two bits of the type tell them apart.
  assign is_header = !in_type_i[1];
  assign is_text = !in_type_i[0];
  assign is_tag = !is_header && !is_text;

  assign squeezing = |state_q[Tag+:TagBlocks];
  assign action = '{
          armed: 1'b1,
          key: state_q[Key+:KeyBlocks],
          beat: state_q[Data] || (squeezing && decrypt_q),
          squeeze: squeezing,
          emit: (state_q[Data] && is_text) || (squeezing && !decrypt_q) || state_q[Verdict],
          start: !(state_q[Key] || state_q[LastTag] || state_q[Verdict])
      };

  // Each operation absorbs the key anew, once its first beat shows that the key is settled.
  assign awaits_host = (action.beat || action.key[0]) && !in_valid_i;
  assign unblocked = !action_q.emit || out_ready_i;
  assign done = action_q.armed && unblocked;
  assign arm = due && !awaits_host && !done;

  function automatic state_e next_state(state_e state);
    if (!done) return state;
    unique case (int'(state))
      Data:    return is_text && in_last_i ? Tag : Data;
      LastTag: return decrypt_q ? Verdict : Key;
      Verdict: return Key;
      default: return state_e'(state + 1);
    endcase
  endfunction

  `include "../../common/state_machine.svh"

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      action_q  <= '0;
      decrypt_q <= 1'b0;
      id_q      <= 1'b0;
    end else begin
      action_q <= arm ? action : '0;
      if (state_q[Key]) begin
        decrypt_q <= in_decrypt_i;
        id_q      <= in_id_i;
      end
    end
  end

  // Datapath

  rate_t block, add, replace, rate;
  block_t port_keep, keep, unused_pad;
  logic unused_ready;

  byte_mask #(
      .Bytes(BlockBytes)
  ) u_mask (
      .bytes_i(in_bytes_i),
      .keep_o (port_keep),
      .pad_o  (unused_pad)
  );
  assign keep = swap_bytes(port_keep);

  // The permutation wants zero until its last cycle. A register for the block sees to that itself;
  // without one, the selects do.
  logic [KeyBlocks-1:0] use_key;
  logic use_beat, use_frame, use_squeeze;
  assign use_key = RegisterBlock != 0 ? action.key : action_q.key;
  assign use_beat = RegisterBlock != 0 ? action.beat : action_q.beat;
  assign use_frame = RegisterBlock != 0 ? state_q[Data] : action_q.beat && !is_tag;
  assign use_squeeze = RegisterBlock != 0 ? action.squeeze : action_q.squeeze;

  // The block to absorb, followed by its frame bit and the padding bit.
  always_comb begin
    // A call for more of the tag absorbs the padding bit alone. A given tag goes in on top of it.
    block = {2'b00, (swap_bytes(in_data_i) ^ block_t'(is_tag)) & (use_beat ? keep : '0)};
    block[0] |= use_squeeze && !decrypt_q;
    // The frame bit is set where the call's output is key stream, and within the key.
    for (int n = 0; n <= BlockBytes; n++) begin
      if (use_frame && in_bytes_i == CountBits'(n)) block[8*n+:2] |= {1'b1, in_last_i ^ is_text};
    end
    for (int i = 0; i < KeyBlocks; i++) begin
      automatic block_t key_block = key_i[8*KeyBytes-1-BlockBits*i-:BlockBits];
      if (use_key[i]) block |= {1'b1, i != KeyBlocks - 1, swap_bytes(key_block)};
    end
  end

  if (RegisterBlock != 0) begin : gen_block_register
    rate_t block_q;
    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) block_q <= '0;
      else block_q <= due && !done ? block : '0;
    end
    assign add = block_q;
  end else begin : gen_block_wire
    assign add = block;
  end

  // Adding the plaintext leaves the ciphertext in the rate, so decryption writes that directly.
  // It writes the given tag too: if that differs from the rate, the verdict is settled already.
  assign replace = action_q.beat && in_decrypt_i && !is_header ? {2'b00, keep} : '0;

  permutation #(
      .RateBits(RateBits),
      .Unroll  (Unroll)
  ) u_permutation (
      .clk_i,
      .rst_ni,
      .due_o    (due),
      .ready_o  (unused_ready),
      .init_i   (action_q.key[0]),
      .start_i  (action_q.start && unblocked),
      .add_i    (add),
      .replace_i(replace),
      .rate_o   (rate)
  );

  // Tag check. It follows the round, so only one gate of it fits into that cycle.

  localparam int GroupBits = 4;

  block_t difference;
  logic [BlockBits/GroupBits-1:0] differs_q;
  logic checked_q, forged_q;

  // With a block of the tag added, a match leaves only the padding bit.
  assign difference = rate[BlockBits-1:0] ^ block_t'(1);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      differs_q <= '0;
      checked_q <= 1'b0;
      forged_q  <= 1'b0;
    end else begin
      for (int i = 0; i < $bits(differs_q); i++) begin
        differs_q[i] <= |difference[GroupBits*i+:GroupBits];
      end
      checked_q <= action_q.squeeze && action_q.beat;
      forged_q  <= (forged_q && !action_q.key[0]) || (checked_q && |differs_q);
    end
  end

  // Ports

  assign key_ready_o = 1'b1;
  assign in_ready_o  = action_q.beat && unblocked;
  assign out_valid_o = action_q.emit;
  assign out_data_o  = swap_bytes(rate[BlockBits-1:0] ^ block_t'(action_q.squeeze));
  assign out_type_o  = action_q.beat ? KindText : action_q.squeeze ? KindTag : KindVerdict;
  assign out_bytes_o = action_q.beat ? in_bytes_i : CountBits'(BlockBytes);
  assign out_last_o  = action_q.emit && !action_q.start;
  assign out_ok_o    = !forged_q;
  assign out_id_o    = id_q;

  logic unused_inputs;
  assign unused_inputs = ^{key_valid_i, in_next_last_i, in_type_i[2], rate[RateBits-1:BlockBits]};

  `include "../../common/stream_rules.svh"

  assert property (state_q[Data] && in_valid_i |-> in_type_i inside {KindAd, KindText});
  assert property (action_q.beat |-> in_valid_i && (in_type_i == KindTag) == squeezing);
  assert property (action_q.armed ? action_q == action : action_q == '0);

endmodule
