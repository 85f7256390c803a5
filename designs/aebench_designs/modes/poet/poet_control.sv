// The sequencing of POET. A state lasts until it can turn the ring of poet_chains once, and does
// nothing while the ring hashes.
//
// The ring's values are called "upper", which takes the input and feeds the cipher, and "lower",
// which takes the cipher's result and masks the output: X and Y when encrypting, Y and X when
// decrypting. In the header the upper one gathers a block and the lower one is the sum. U or L
// says which of them is in the head.
module poet_control
  import poet_pkg::*;
  import stream_pkg::*;
(
    input  logic       clk_i,
    input  logic       rst_ni,
    input  logic       key_valid_i,
    output logic       key_ready_o,
    input  logic       in_valid_i,
    output logic       in_ready_o,
    input  kind_e      in_type_i,
    input  logic [4:0] in_bytes_i,
    input  logic       in_last_i,
    input  logic       in_decrypt_i,
    output logic       out_valid_o,
    input  logic       out_ready_i,
    output kind_e      out_type_o,
    output logic [4:0] out_bytes_o,
    output logic       out_last_o,
    output logic       out_ok_o,
    input  logic       cipher_key_ready_i,
    input  logic       result_valid_i,
    input  logic       hashing_i,
    input  logic       zero_i,              // The checked bytes of the ring's tail are zero.
    output move_t      move_o,
    output command_t   command_o
);

  typedef enum logic [4:0] {
    Idle,
    // Key set-up.
    HostKey,
    Derive,
    CipherKey,
    // The header.
    Mask,        // U
    HeaderCall,  // L
    Gather,      // U
    Gathered,    // L
    BeforeSum,   // U
    Sum,         // L: adds the last result.
    SumCall,     // U: encrypts the sum, which gives tau.
    Seed,        // U
    Prime,       // L: tau stays in the cipher, as the result of a block before the first.
    // Every block but the last. A block's output leaves as the next call starts.
    Feed,        // U
    Call,        // L
    // The last block. Its mask, the encrypted length, is added to both values.
    LengthCall,  // L
    Whiten,      // U
    Borrow,      // L: when decrypting, the borrowed bytes of tau are to cancel in the output.
    Last,        // U
    LastAgain,   // L
    LastCall,    // L
    // The block for the rest of the tag. Its input and its mask are tau.
    Tag,         // U
    Reveal,      // L: decryption only, like Inspect.
    Inspect,     // U
    TagCall,     // L
    BeforeMask,  // U
    TagMask,     // L
    Cross,       // U: decryption now has X in the tail, and adds the received bytes to Y.
    Finish,      // L
    Compare,     // U: decryption only.
    Verdict
  } state_e;

  state_e state_q, state_d, next;
  logic decrypt_q, inverse_q, load_key_q;
  logic first_q;   // The header or the text has had no call yet.
  logic padded_q;  // The header's last block has been gathered.
  logic forged_q;
  logic [1:0] index_q;
  logic [3:0] position_q;  // The bytes that a block has gathered so far.
  logic [4:0] last_bytes_q;
  logic [3:0] rotation_q;  // By how many bytes tau is rotated.

  // What the state needs before it ends, and what it does as it ends.
  logic need_beat, need_result, need_aligned, gives, takes, starts, frees;
  logic ready, done, aligned, padding;
  logic [4:0] gathered;
  move_t move;
  command_t command;

  assign gathered = 5'(position_q) + in_bytes_i;
  assign padding = in_type_i == KindNonce && in_last_i;
  assign aligned = rotation_q == (state_q inside {[Whiten : LastCall]} ? last_bytes_q[3:0] : '0);

  always_comb begin
    next = Idle;
    {need_beat, need_result, need_aligned, gives, takes, starts, frees} = '0;
    move = '0;
    command = '0;
    unique case (state_q)
      Idle: begin
        {move.clear, move.drop, command.load_mask} = '1;
        command.copy_key = key_valid_i;
        next = key_valid_i ? HostKey : in_valid_i ? Mask : Idle;
      end
      HostKey: next = cipher_key_ready_i ? Derive : HostKey;
      Derive: begin
        {command.derive, frees} = '1;
        need_result = index_q != 0;
        starts = index_q != 3;
        next = starts ? Derive : CipherKey;
      end
      CipherKey: next = cipher_key_ready_i ? Idle : CipherKey;

      Mask: begin
        {command.add_tau, command.double_mask} = '1;
        next = HeaderCall;
      end
      HeaderCall: begin
        {starts, frees, move.clear} = '1;
        {need_result, command.add_result} = {2{!first_q}};
        next = padded_q ? BeforeSum : Gather;
      end
      Gather: begin
        {need_beat, takes, command.add_beat} = '1;
        command.add_padding = padding;
        next = Gathered;
      end
      Gathered:  next = position_q == 0 ? Mask : Gather;
      BeforeSum: next = Sum;
      Sum: begin
        {need_result, frees, command.add_result} = '1;
        next = SumCall;
      end
      SumCall: begin
        starts = 1'b1;
        next   = Seed;
      end
      Seed: begin
        {need_result, move.drop, move.replace, move.mark} = '1;
        command.load_tau = result_valid_i;
        move.flip = decrypt_q;
        next = Prime;
      end
      Prime: begin
        move.launch = 1'b1;
        next = Feed;
      end

      Feed: begin
        need_beat = 1'b1;
        {takes, command.add_beat, move.mark} = {3{in_type_i == KindText}};
        next = takes ? Call : LengthCall;
      end
      Call, LengthCall: begin
        {need_result, starts, frees, command.add_result} = '1;
        {move.drop, move.replace, move.mark, move.launch} = '1;
        {takes, command.length} = {2{state_q == LengthCall}};
        gives = !first_q;
        move.flip = first_q && !decrypt_q;
        next = takes ? Whiten : Feed;
      end

      Whiten: begin
        {need_beat, need_result, command.add_result} = '1;
        next = Borrow;
      end
      Borrow: begin
        need_aligned = 1'b1;
        command.add_borrowed = decrypt_q;
        next = Last;
      end
      Last: begin
        {need_beat, takes, command.add_beat} = '1;
        command.add_borrowed = !decrypt_q;
        move.mark = !decrypt_q || gathered[4];
        next = move.mark ? LastCall : LastAgain;
      end
      LastAgain: next = Last;
      LastCall: begin
        {starts, frees, command.add_result, move.launch} = '1;
        next = Tag;
      end

      Tag: begin
        {need_aligned, command.add_tau} = '1;
        next = decrypt_q ? Reveal : TagCall;
      end
      Reveal: begin
        {need_result, command.add_result} = '1;
        next = Inspect;
      end
      Inspect: begin
        command.check_borrowed = 1'b1;
        next = TagCall;
      end
      TagCall: begin
        {need_result, gives, frees, move.drop, move.replace, move.mark, move.launch} = '1;
        {starts, command.add_result} = {2{!decrypt_q}};
        next = BeforeMask;
      end
      BeforeMask: next = TagMask;
      TagMask: begin
        command.add_tau = 1'b1;
        next = Cross;
      end
      Cross: begin
        {need_beat, takes, starts, command.add_beat} = {4{decrypt_q}};
        next = Finish;
      end
      Finish: begin
        {need_result, gives, frees, command.add_result} = {4{!decrypt_q}};
        next = decrypt_q ? Compare : Idle;
      end
      Compare: begin
        {need_result, frees, command.add_result} = '1;
        next = Verdict;
      end
      default: gives = 1'b1;
    endcase
  end

  assign ready = !hashing_i && (in_valid_i || !need_beat) && (result_valid_i || !need_result) &&
                 (aligned || !need_aligned);
  assign done = ready && (out_ready_i || !gives);
  assign state_d = done ? next : state_q;

  always_comb begin
    move_o = hashing_i ? '0 : move;
    move_o.turn = done;

    command_o = command;
    command_o.index = index_q;
    command_o.load_key = load_key_q;
    command_o.start = done && starts;
    command_o.inverse = inverse_q;
    command_o.take_result = done && frees;
    command_o.shift_keys = command.derive && result_valid_i;
    command_o.switch_key = command_o.shift_keys && index_q == 3;
    command_o.rotate_tau = !aligned;
    command_o.position = position_q;
    command_o.last_bytes = last_bytes_q;
    // An unmarked value passes the adder while the other is hashed.
    if (hashing_i) {command_o.add_beat, command_o.add_result, command_o.add_tau} = '0;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      state_q <= Idle;
      {decrypt_q, inverse_q, load_key_q, first_q, padded_q, forged_q} <= '0;
      {index_q, position_q, last_bytes_q, rotation_q} <= '0;
    end else begin
      state_q <= state_d;
      // These two steer the cipher's key schedule, so they come straight from flip-flops.
      inverse_q <= decrypt_q && state_d inside {Call, LastCall};
      load_key_q <= state_d inside {HostKey, CipherKey};
      rotation_q <= rotation_q + 4'(!aligned);
      if (state_q == Idle) {first_q, padded_q, last_bytes_q} <= {2'b10, 5'b0};
      if (state_q == Mask && first_q) decrypt_q <= in_decrypt_i;
      if (state_q == Whiten && in_valid_i) last_bytes_q <= in_bytes_i;
      if (state_q == Inspect) forged_q <= !zero_i;
      if (done) begin
        if (state_q == Derive) index_q <= index_q + 1'b1;
        if (state_q inside {HeaderCall, Call}) first_q <= 1'b0;
        if (state_q == Prime) first_q <= 1'b1;
        if (state_q == Gather) padded_q <= padding;
        if (state_q inside {Gather, Last}) position_q <= padding || move.mark ? '0 : gathered[3:0];
      end
    end
  end

  assign key_ready_o = state_q == CipherKey && cipher_key_ready_i;
  assign in_ready_o = done && takes;
  assign out_valid_o = ready && gives;
  assign out_type_o = state_q == Verdict ? KindVerdict : KindText;
  assign out_bytes_o = state_q == Finish || (state_q == TagCall && decrypt_q) ? last_bytes_q : 16;
  assign out_last_o = state_q inside {Finish, Verdict};
  assign out_ok_o = zero_i && !forged_q;

  `include "../../common/assertions.svh"

  assert property (in_ready_o |-> in_valid_i);
  assert property (state_q inside {Gather, Last} && done |-> gathered <= 5'd16);
  assert property (state_q == Idle |-> index_q == '0 && position_q == '0 && rotation_q == '0);

endmodule
