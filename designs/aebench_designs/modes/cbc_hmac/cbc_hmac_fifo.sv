// The words that the cipher makes while the hash is compressing. Depth 0 is a wire.
module cbc_hmac_fifo
  import cbc_hmac_pkg::*;
#(
    parameter int Depth = 0
) (
    input  logic   clk_i,
    input  logic   rst_ni,
    input  logic   in_valid_i,
    output logic   in_ready_o,
    input  piece_t in_piece_i,
    output logic   out_valid_o,
    input  logic   out_ready_i,
    output piece_t out_piece_o
);

  if (Depth < 0 || Depth == 1) begin : gen_bad_depth
    $error("The buffer holds no words or at least two, not %0d", Depth);
  end else if (Depth == 0) begin : gen_wire
    assign in_ready_o   = out_ready_i;
    assign out_valid_o  = in_valid_i;
    assign out_piece_o  = in_piece_i;
  end else begin : gen_ring
    typedef logic [$clog2(Depth)-1:0] index_t;

    function automatic index_t after(index_t index);
      return index == index_t'(Depth - 1) ? '0 : index + 1'b1;
    endfunction

    piece_t [Depth-1:0] ring_q;
    index_t write_q, read_q;
    logic filled_q, full_q;
    logic push, pop;

    assign in_ready_o = !full_q || out_ready_i;
    assign out_valid_o = filled_q;
    assign push = in_valid_i && in_ready_o;
    assign pop = filled_q && out_ready_i;

    always_comb begin
      out_piece_o = '0;
      for (int i = 0; i < Depth; i++) begin
        out_piece_o |= {$bits(piece_t){read_q == index_t'(i)}} & ring_q[i];
      end
    end

    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) begin
        ring_q   <= '0;
        write_q  <= '0;
        read_q   <= '0;
        filled_q <= 1'b0;
        full_q   <= 1'b0;
      end else begin
        for (int i = 0; i < Depth; i++) begin
          if (push && write_q == index_t'(i)) ring_q[i] <= in_piece_i;
        end
        if (push) write_q <= after(write_q);
        if (pop) read_q <= after(read_q);
        if (push != pop) begin
          filled_q <= push || after(read_q) != write_q;
          full_q   <= push && after(write_q) == read_q;
        end
      end
    end
  end

  `include "../../common/assertions.svh"

  assert property (handshake(out_valid_o, out_ready_i, out_piece_o));

endmodule
