// The order of Minalpher's jobs: see minalpher_control.sv.
module minalpher_jobs
  import minalpher_mode_pkg::*;
(
    input  logic clk_i,
    input  logic rst_ni,
    input  logic seed_i,       // A first mask is to be made: the AD's,
    input  logic has_nonce_i,  // or that of the text.
    input  logic end_i,
    output job_t job_o
);

  typedef job_e state_e;

  job_t state_q;

  function automatic state_e next_state(state_e state);
    unique case (state)
      NoJob: if (seed_i) return Init;
      Init:  if (end_i) return has_nonce_i ? Text : Hash;
      Hash:  if (end_i) return Fold;
      Fold:  if (end_i) return NoJob;
      Text:  if (end_i) return Seal;
      Seal:  if (end_i) return NoJob;
    endcase
    return state;
  endfunction

  `include "../../common/state_machine.svh"

  assign job_o = state_q;

endmodule
