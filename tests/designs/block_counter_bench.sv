// Steps block_counter from values that end in every possible number of ones, and reads the sum as
// early as EAX may.
module block_counter_bench;

  localparam int Bits = 128;
  localparam int Cases = 5;
  localparam int Cycles[Cases] = '{4, 6, 8, 10, 20};

  logic clk = 1'b0, rst_n = 1'b1, load = 1'b0, step = 1'b0;
  logic [Bits-1:0] value, count[Cases];
  int checked = 0;

  for (genvar i = 0; i < Cases; i++) begin : gen_case
    block_counter #(
        .Bits  (Bits),
        .Cycles(Cycles[i])
    ) u_counter (
        .clk_i  (clk),
        .rst_ni (rst_n),
        .load_i (load),
        .value_i(value),
        .step_i (step),
        .count_o(count[i])
    );
  end

  task automatic tick();
    #1 clk = 1'b1;
    #1 clk = 1'b0;
  endtask

  initial begin
    #1 rst_n = 1'b0;
    #1 rst_n = 1'b1;
    for (int ones = 0; ones <= Bits; ones++) begin
      value = {$urandom, $urandom, $urandom, $urandom} << ones + 1 | ~({Bits{1'b1}} << ones);
      load  = 1'b1;
      tick();
      {load, step} = 2'b01;
      for (int cycle = 1; cycle <= Cycles[Cases-1]; cycle++) begin
        tick();
        step = 1'b0;
        for (int i = 0; i < Cases; i++) begin
          if (cycle == Cycles[i]) begin
            if (count[i] !== value + 1) $fatal(1, "%h + 1 gave %h", value, count[i]);
            checked++;
          end
        end
      end
    end
    $display("%0d sums checked", checked);
    $finish;
  end

endmodule
