// mCrypton-96, Unroll rounds in a cycle, with round keys made on the fly.
//
// The first key addition is done as a block is taken, and the final round on the way out, where its
// pi cancels that of phi. So twelve rounds take twelve cycles. The first and the last round key
// come straight from key_i, and there is no key set-up.
//
// Decryption has the shape of encryption, with the inverse of gamma and with phi applied to the
// round keys. It keeps the state with its rows swapped, so that the S-boxes serve both directions.
module block_cipher
  import mcrypton_pkg::*;
  import cipher_pkg::*;
#(
    parameter bit Inverse = 1'b0,
    parameter int Unroll  = 1,
    parameter int Stages  = 1,
    parameter int Sbox    = DefaultSbox
) (
    input  logic   clk_i,
    input  logic   rst_ni,
    input  key_t   key_i,
    input  logic   key_valid_i,
    output logic   key_ready_o,
    input  logic   in_valid_i,
    output logic   in_ready_o,
    input  block_t in_data_i,
    input  tweak_t in_tweak_i,
    input  logic   in_decrypt_i,
    output logic   out_valid_o,
    input  logic   out_ready_i,
    output block_t out_data_o
);

  if (!(Unroll inside {1, 2, 4})) begin : gen_bad_unroll
    $error("mCrypton offers Unroll = 1, 2 or 4, not %0d", Unroll);
  end
  if (Stages != 1) begin : gen_bad_stages
    $error("mCrypton offers only Stages = 1, not %0d", Stages);
  end
  if (Sbox != sbox_pkg::SboxTable) begin : gen_bad_sbox
    $error("mCrypton offers only Sbox = 0, not %0d", Sbox);
  end

  localparam int Cycles = block_cycles(Unroll);

  typedef logic [$clog2(Cycles+1)-1:0] cycle_t;

  logic load, load_decrypt, forward, backward, hold, decrypt, unused_start;
  cycle_t cycle;

  round_control #(
      .Cycles (Cycles),
      .Inverse(Inverse)
  ) u_control (
      .load_o        (load),
      .start_o       (unused_start),
      .load_decrypt_o(load_decrypt),
      .forward_o     (forward),
      .backward_o    (backward),
      .hold_o        (hold),
      .decrypt_o     (decrypt),
      .cycle_o       (cycle),
      .*
  );

  assign in_ready_o = load;

  ////////////////
  // Round keys //
  ////////////////

  // The constant of the round that is `ahead` rounds after the first of cycle `now`.
  function automatic nibble_t constant_at(cycle_t now, int ahead, logic reverse);
    nibble_t result = '0;
    for (int c = 1; c <= Cycles; c++) begin
      int round = (c - 1) * Unroll + ahead + 1;
      if (now == cycle_t'(c)) begin
        result = reverse ? round_constant(Rounds - round) : round_constant(round);
      end
    end
    return result;
  endfunction

  // The registers are for the first round of a cycle. With its diagonal ready, a round key passes
  // no S-box.
  key_state_t key_d, key_q;
  word_t diagonal_q;
  nibble_t constant_d;
  logic keep, reload;
  state_t first_key, last_key;

  assign first_key = fixed_round_key(key_i, 0);
  assign last_key = phi(fixed_round_key(key_i, Rounds));

  // The final round takes its key from key_i, so only the rounds unrolled ahead of it need these
  // registers to wait with a result.
  assign keep = Unroll > 1 && hold;
  assign reload = !forward && !backward && !keep;
  assign key_d = {96{forward}} & key_steps(key_q, Unroll) |
                 {96{backward}} & key_steps(key_q, -Unroll) |
                 {96{reload && !load_decrypt}} & key_steps(key_i, 1) |
                 {96{reload && load_decrypt}} & key_steps(key_i, Rounds - 1) |
                 {96{keep}} & key_q;
  assign constant_d = keep ? constant_at(cycle_t'(Cycles), 0, decrypt) :
                      !reload ? constant_at(cycle, Unroll, decrypt) :
                      load_decrypt ? round_constant(Rounds - 1) : round_constant(1);

  ////////////
  // Rounds //
  ////////////

  state_t state_d, state_q;

  for (genvar i = 0; i < Unroll; i++) begin : gen_round
    state_t state, boxed, key, mixed, swapped;

    if (i == 0) begin : gen_first
      assign state = state_q;
      assign key   = round_key({key_q.u1, key_q.u2, key_q.u3, key_q.u4}, diagonal_q);
    end else begin : gen_later
      key_state_t k;
      word_t addend, unused_word;
      assign state = decrypt ? gen_round[i-1].swapped : gen_round[i-1].mixed;
      assign k = decrypt ? key_steps(key_q, -i) : key_steps(key_q, i);
      assign addend = diagonal(k.u0, constant_at(cycle, i, decrypt));
      assign key = round_key({k.u1, k.u2, k.u3, k.u4}, addend);
      assign unused_word = k.u5;
    end

    assign boxed = gamma(state);

    if (Inverse) begin : gen_both
      // A decryption key has its own pi to pass, so it is added last.
      assign mixed = tau(pi(boxed)) ^ (decrypt ? swap_columns(phi(key)) : key);
    end else begin : gen_forward
      assign mixed = tau(pi_add(boxed, tau(key)));
    end

    assign swapped = swap_rows(swap_columns(mixed));
  end

  state_t result;

  assign result = tau(gen_round[Unroll-1].boxed);
  assign out_data_o = (decrypt ? swap_columns(result) : result) ^ (decrypt ? first_key : last_key);

  assign state_d = {64{forward}} & gen_round[Unroll-1].mixed |
                   {64{backward}} & gen_round[Unroll-1].swapped |
                   {64{load && !load_decrypt}} & (in_data_i ^ first_key) |
                   {64{load && load_decrypt}} & swap_rows(in_data_i ^ last_key) |
                   {64{hold}} & state_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      state_q    <= '0;
      key_q      <= '0;
      diagonal_q <= '0;
    end else begin
      state_q    <= state_d;
      key_q      <= key_d;
      diagonal_q <= diagonal(key_d.u0, constant_d);
    end
  end

  logic unused_tweak;
  assign unused_tweak = ^in_tweak_i;

  `include "../../common/cipher_rules.svh"

endmodule
