// Yosys's parallel multiplexer, as Yosys defines it: x if several of its cases are selected.
(* techmap_celltype = "$pmux" *)
module parallel_mux (A, B, S, Y);
  parameter WIDTH = 1;
  parameter S_WIDTH = 1;

  input [WIDTH-1:0] A;
  input [WIDTH*S_WIDTH-1:0] B;
  input [S_WIDTH-1:0] S;
  output [WIDTH-1:0] Y;

  wire [WIDTH*(S_WIDTH+1)-1:0] chosen;
  wire [S_WIDTH:0] any = {any[S_WIDTH-1:0] | S, 1'b0};
  wire several = |(any[S_WIDTH-1:0] & S);

  assign chosen[WIDTH-1:0] = 0;
  genvar i;
  for (i = 0; i < S_WIDTH; i = i + 1) begin
    assign chosen[WIDTH*(i+1)+:WIDTH] = chosen[WIDTH*i+:WIDTH] | B[WIDTH*i+:WIDTH] & {WIDTH{S[i]}};
  end
  assign Y = several ? {WIDTH{1'bx}} : |S ? chosen[WIDTH*S_WIDTH+:WIDTH] : A;
endmodule
