// Runs known answers through one instance of `permutation`, and checks its timing on the way.
module permutation_check #(
    parameter int RateBits = 1,
    parameter int Unroll   = 1,
    parameter int Count    = 1,
    parameter logic [Count-1:0][RateBits-1:0] Inputs  = '0,
    parameter logic [Count-1:0][RateBits-1:0] Outputs = '0
);

  localparam int Cycles = permutation_pkg::call_cycles(Unroll);

  logic clk_i = 0, rst_ni = 1, init_i = 0, start_i = 0, due_o, ready_o;
  logic [RateBits-1:0] add_i = '0, replace_i = '0, rate_o;

  permutation #(.RateBits(RateBits), .Unroll(Unroll)) u_permutation (.*);

  task automatic tick();
    #1 clk_i = 1;
    #1 clk_i = 0;
  endtask

  initial begin
    #1 rst_ni = 0;
    tick();  // The assertions need a sample of the reset state.
    #1 rst_ni = 1;
    for (int i = 0; i < Count; i++) begin
      // Every bit is replaced, so both ways to start a call must give the same result.
      init_i = i % 2 == 0 || RateBits < permutation_pkg::StateBits;
      start_i = !init_i;
      replace_i = {RateBits{start_i}};
      add_i = Inputs[i];
      tick();
      {init_i, start_i, replace_i, add_i} = '0;
      for (int cycle = 1; cycle < Cycles; cycle++) begin
        if (ready_o || due_o != (cycle == Cycles - 1)) $fatal(1, "%m: cycle %0d", cycle);
        tick();
      end
      repeat (i % 3) tick();  // The result must wait.
      #1;
      if (!ready_o || !due_o) $fatal(1, "%m: not ready");
      if (rate_o != Outputs[i]) $fatal(1, "%m: vector %0d gave %h", i, rate_o);
    end
    $display("rate %0d, unroll %0d: %0d right", RateBits, Unroll, Count);
  end

endmodule
