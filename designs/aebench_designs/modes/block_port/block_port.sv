// The stream ports of a mode that XORs its text with a key stream, and absorbs the plain block.
//
// A block is exchanged with the mode's state in steps of one beat. Nothing is stored: a text beat
// leaves in the cycle in which it is taken. A short block still gets all of its steps, with zeros.
// The tag is a key stream too, which is given out or compared.
module block_port
  import stream_pkg::*;
#(
    parameter int BeatBits = 128,
    parameter int BlockBits = 128,
    parameter int TagBits = 128,
    localparam int CountBits = $clog2(BeatBits / 8 + 1)
) (
    input  logic                 clk_i,
    input  logic                 rst_ni,
    input  logic                 in_valid_i,
    output logic                 in_ready_o,
    input  logic [BeatBits-1:0]  in_data_i,
    input  kind_e                in_type_i,
    input  logic [CountBits-1:0] in_bytes_i,
    input  logic                 in_last_i,
    input  logic                 in_decrypt_i,
    output logic                 out_valid_o,
    input  logic                 out_ready_i,
    output logic [BeatBits-1:0]  out_data_o,
    output kind_e                out_type_o,
    output logic [CountBits-1:0] out_bytes_o,
    output logic                 out_last_o,
    output logic                 out_ok_o,

    // What the mode expects: at most one of these four.
    input  logic                 absorb_i,      // Nonce or AD.
    input  logic                 crypt_i,
    input  logic                 tag_i,
    input  logic                 peek_i,        // Takes a beat only if it is empty, in no step.
    input  logic                 open_i,        // Its state is ready for a step.
    input  logic [BeatBits-1:0]  key_stream_i,

    // The next step.
    output logic [BeatBits-1:0]  plain_o,       // Zero without absorb_i or crypt_i.
    output logic [BeatBits-1:0]  pad_o,         // 0x80 in the byte after the data.
    output logic                 final_o,       // It is the last of its block.
    output logic                 second_half_o, // It lies in the second half of its block.
    output logic                 step_o,        // It is made in this cycle.
    // With final_o: the block.
    output logic                 last_o,        // It ends its field.
    output logic                 short_o,
    output logic [$clog2(BlockBits/8)-1:0] length_o,  // In bytes, if it is short; else zero.

    output logic                 empty_o,       // The beat on offer has no bytes.
    output logic                 done_o         // The operation's last output is taken.
);

  localparam int Bytes = BeatBits / 8;
  localparam int Steps = BlockBits / BeatBits;
  localparam int TagBeatBits = TagBits < BeatBits ? TagBits : BeatBits;
  localparam int TagSteps = TagBits / TagBeatBits;
  localparam int MostSteps = Steps > TagSteps ? Steps : TagSteps;

  typedef logic [BeatBits-1:0] term_t;
  typedef logic [$clog2(MostSteps > 1 ? MostSteps : 2)-1:0] index_t;
  typedef logic [$bits(length_o)-1:0] length_t;
  `include "../../common/when.svh"

  /////////////
  // Control //
  /////////////

  index_t index_q;
  length_t length_q;
  logic filling_q;  // The field has ended, but its block has not.
  logic pad_due_q;  // The beat before was full.
  logic decrypt_q, verdict_q, forged_q;

  logic full, tag_final, give_tag, check_tag, give_text, take_silently, take;

  assign full = in_bytes_i[CountBits-1];
  assign empty_o = in_bytes_i == '0;
  assign final_o = Steps == 1 || index_q == index_t'(Steps - 1);
  assign tag_final = TagSteps == 1 || index_q == index_t'(TagSteps - 1);
  assign second_half_o = Steps > 1 && index_q >= index_t'(Steps / 2);
  assign last_o = filling_q || in_last_i;
  assign short_o = filling_q || !full;
  assign length_o = filling_q ? length_q : length_t'(Bytes * int'(index_q) + int'(in_bytes_i));

  assign give_tag = open_i && tag_i && !decrypt_q;
  assign check_tag = open_i && tag_i && decrypt_q && !verdict_q;
  assign give_text = open_i && crypt_i && !filling_q;
  assign take_silently = open_i && absorb_i && !filling_q;
  assign take = take_silently || (give_text && out_ready_i) || check_tag;
  assign step_o = (take && in_valid_i) || filling_q || (give_tag && out_ready_i);
  assign done_o = out_last_o && out_ready_i;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      index_q   <= '0;
      length_q  <= '0;
      filling_q <= 1'b0;
      pad_due_q <= 1'b0;
      decrypt_q <= 1'b0;
      verdict_q <= 1'b0;
      forged_q  <= 1'b0;
    end else begin
      if (step_o && MostSteps > 1) index_q <= (tag_i ? tag_final : final_o) ? '0 : index_q + 1'b1;
      if (step_o && Steps > 1) filling_q <= last_o && !final_o && !tag_i;
      if (take_silently) decrypt_q <= in_decrypt_i;
      length_q  <= length_o;
      pad_due_q <= !short_o;
      verdict_q <= verdict_q ? !out_ready_i : check_tag && in_valid_i && tag_final;
      forged_q  <= (forged_q && !absorb_i) ||
                   (check_tag && in_valid_i && out_data_o[BeatBits-1-:TagBeatBits] != '0);
    end
  end

  assign in_ready_o = take || (peek_i && empty_o);
  assign out_valid_o = (give_text && in_valid_i) || give_tag || verdict_q;
  assign out_type_o = crypt_i ? KindText : decrypt_q ? KindVerdict : KindTag;
  assign out_bytes_o = crypt_i ? in_bytes_i : CountBits'(TagBeatBits / 8);
  assign out_last_o = (give_tag && tag_final) || verdict_q;
  assign out_ok_o = !forged_q;

  //////////////
  // Datapath //
  //////////////

  localparam term_t TagPlaces = ~term_t'(0) << BeatBits - TagBeatBits;

  term_t keep, pad;
  logic given_plain, given_cipher;

  byte_mask #(
      .Bytes(Bytes)
  ) u_mask (
      .bytes_i(in_bytes_i),
      .keep_o (keep),
      .pad_o  (pad)
  );

  assign given_plain = !filling_q && (absorb_i || (crypt_i && !decrypt_q));
  assign given_cipher = !filling_q && crypt_i && decrypt_q;
  assign out_data_o = key_stream_i ^ (in_data_i & ~when(tag_i && !decrypt_q, TagPlaces));
  assign plain_o = when(given_plain, keep) & in_data_i | when(given_cipher, keep) & out_data_o;
  assign pad_o = filling_q ? term_t'(pad_due_q) << BeatBits - 1 : pad;

  `include "../../common/assertions.svh"

  assert property ($onehot0({absorb_i, crypt_i, tag_i, peek_i}));
  // The order of the beats is fixed, so nothing else reads their types.
  assert property (in_valid_i && take_silently |-> in_type_i inside {KindNonce, KindAd});
  assert property (in_valid_i && give_text |-> in_type_i == KindText);
  assert property (in_valid_i && check_tag |-> in_type_i == KindTag && in_last_i == tag_final);
  assert property (filling_q |-> open_i && (absorb_i || crypt_i));

endmodule
