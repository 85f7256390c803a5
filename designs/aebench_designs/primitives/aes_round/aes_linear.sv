// All of an AES round that follows the S-boxes, in the form that aes_round describes.
//
// The directions' layers are kept apart, since the multiplexers to share them cost more in time
// than they save in area.
module aes_linear
  import aes_pkg::*;
#(
    parameter bit Inverse = 1'b0
) (
    input  logic   decrypt_i,
    input  state_t boxed_i,
    input  state_t key_i,
    output state_t forward_o,
    output state_t backward_o,
    output state_t final_o
);

  state_t shifted, final_forward;

  assign shifted = shift_rows(boxed_i);
  assign final_forward = shifted ^ key_i;

  if (Inverse) begin : gen_both
    state_t final_backward;
    assign final_backward = inv_shift_rows(inv_affine_bytes(boxed_i)) ^ key_i;
    assign forward_o = final_forward ^ mix_columns_change(shifted);
    assign backward_o = inv_mix_columns_affine(final_backward);
    assign final_o = decrypt_i ? final_backward : final_forward;
  end else begin : gen_forward
    logic unused_decrypt;
    assign unused_decrypt = decrypt_i;
    assign forward_o = mix_columns_add(shifted, key_i);
    assign backward_o = '0;
    assign final_o = final_forward;
  end

endmodule
