// SpongeWrap over any permutation, on the stream interface. docs/designs.md defines the framing.
//
// An operation is a row of steps: the key's blocks, the header and text beats, the tag's blocks and,
// when decrypting, the verdict. A step happens in the last cycle of the call before it. It is decoded
// a cycle earlier, while the host holds the beat, so that the datapath's selects leave flip-flops.
module spongewrap
  import stream_pkg::*;
#(
    parameter  int BlockBytes = 4,
    parameter  int KeyBytes   = 12,
    parameter  int TagBytes   = 8,
    parameter  int Unroll     = 1,
    localparam int BlockBits  = 8 * BlockBytes,
    localparam int CountBits  = $clog2(BlockBytes + 1)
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

  typedef logic [$clog2(KeyBlocks+TagBlocks+2)-1:0] step_t;
  localparam step_t StepFirstKey = '0;
  localparam step_t StepData = step_t'(KeyBlocks);  // Once for each header or text beat.
  localparam step_t StepLastTag = step_t'(KeyBlocks + TagBlocks);
  localparam step_t StepVerdict = step_t'(KeyBlocks + TagBlocks + 1);

  // What a step does. All is zero until the step can happen.
  typedef struct packed {
    logic                 armed;
    logic [KeyBlocks-1:0] key;      // Absorbs this block of the key; the first starts afresh.
    logic                 beat;     // Takes an input beat.
    logic                 squeeze;  // Gives or checks a block of the tag.
    logic                 emit;     // Offers an output beat.
    logic                 start;    // Goes on with another call.
  } action_t;

  step_t step_d, step_q;
  action_t action, action_d, action_q;
  logic decrypt_q, id_q;
  logic due, unblocked, done, awaits_host, is_text, is_header;

  // The plan sends only AD, text and tag, which one bit each tells apart.
  assign is_header = !in_type_i[1];
  assign is_text   = !in_type_i[0];

  always_comb begin
    action = '{armed: 1'b1, default: '0};
    for (int i = 0; i < KeyBlocks; i++) action.key[i] = step_q == step_t'(i);
    action.start = step_q != StepFirstKey && step_q < StepLastTag;
    if (step_q == StepData) begin
      action.beat = 1'b1;
      action.emit = is_text;
    end else if (step_q >= StepVerdict) begin
      action.emit = 1'b1;
    end else if (step_q > StepData) begin
      action.squeeze = 1'b1;
      action.beat = decrypt_q;
      action.emit = !decrypt_q;
    end
  end

  // Each operation absorbs the key anew, once its first beat shows that the key is settled.
  assign awaits_host = (action.beat || action.key[0]) && !in_valid_i;
  assign unblocked = !action_q.emit || out_ready_i;
  assign done = action_q.armed && unblocked;
  assign action_d = due && !done && !awaits_host ? action : '0;

  always_comb begin
    step_d = step_q;
    if (done) begin
      if (out_last_o) step_d = StepFirstKey;
      else if (step_q != StepData || (is_text && in_last_i)) step_d = step_q + 1'b1;
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      step_q    <= StepFirstKey;
      action_q  <= '0;
      decrypt_q <= 1'b0;
      id_q      <= 1'b0;
    end else begin
      step_q   <= step_d;
      action_q <= action_d;
      if (action_q.key[0]) begin
        decrypt_q <= in_decrypt_i;
        id_q      <= in_id_i;
      end
    end
  end

  // Datapath

  rate_t add, replace, rate;
  block_t keep, unused_pad, result;
  logic unused_ready;

  byte_mask #(
      .Bytes(BlockBytes)
  ) u_mask (
      .bytes_i(in_bytes_i),
      .keep_o (keep),
      .pad_o  (unused_pad)
  );

  always_comb begin
    block_t taken;
    taken = action_q.beat ? keep : '0;
    add   = {2'b00, swap_bytes(in_data_i & taken)};

    // The frame bit is set where the call's output is key stream, and within the key.
    for (int n = 0; n <= BlockBytes; n++) begin
      if (action_q.beat && (is_header || is_text) && in_bytes_i == CountBits'(n)) begin
        add[8*n+:2] |= {1'b1, in_last_i ^ is_text};
      end
    end
    for (int i = 0; i < KeyBlocks; i++) begin
      if (action_q.key[i]) begin
        add |= {1'b1, i != KeyBlocks - 1, swap_bytes(key_i[8*KeyBytes-1-BlockBits*i-:BlockBits])};
      end
    end
    // A call for more of the tag absorbs the padding bit alone.
    add[0] ^= action_q.squeeze;

    // Adding the plaintext leaves the ciphertext in the rate, so decryption writes that directly.
    // It writes the given tag too: if that differs from the rate, the verdict is settled already.
    replace = in_decrypt_i && !is_header ? {2'b00, swap_bytes(taken)} : '0;
  end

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

  // Text, or a block of the tag, or its difference from the given one.
  assign result = swap_bytes(rate[BlockBits-1:0] ^ block_t'(action_q.squeeze));

  // Tag check. It follows the round, so it is spread over two cycles.

  logic [1:0] differs_q;
  logic checked_q, forged_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      differs_q <= '0;
      checked_q <= 1'b0;
      forged_q  <= 1'b0;
    end else begin
      differs_q <= {|result[BlockBits-1:BlockBits/2], |result[BlockBits/2-1:0]};
      checked_q <= action_q.squeeze && action_q.beat;
      forged_q  <= (forged_q && !action_q.key[0]) || (checked_q && |differs_q);
    end
  end

  // Ports

  assign key_ready_o = 1'b1;
  assign in_ready_o  = action_q.beat && unblocked;
  assign out_valid_o = action_q.emit;
  assign out_data_o  = result;
  assign out_type_o  = action_q.beat ? KindText : action_q.squeeze ? KindTag : KindVerdict;
  assign out_bytes_o = action_q.beat ? in_bytes_i : CountBits'(BlockBytes);
  assign out_last_o  = action_q.emit && !action_q.start;
  assign out_ok_o    = !forged_q;
  assign out_id_o    = id_q;

  logic unused_inputs;
  assign unused_inputs = ^{key_valid_i, in_next_last_i, in_type_i[2], rate[RateBits-1:BlockBits]};

endmodule
