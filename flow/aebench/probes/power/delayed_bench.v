// The bench of delayed.py, which fills in the fields. Inputs change at the clock tree's latency.
module bench;
  reg [{width}-1:0] script[0:{states}-1];
  reg [{width}-1:0] inputs;
  reg clock = 0;
  integer cycle, log;

  core core ();
  assign {clock} = clock;
  assign {{{inputs}}} = inputs;

  initial begin
    $readmemb("inputs.txt", script);
    log = $fopen("outputs.txt");
    inputs = script[0];
    #(2 * {half_ps});
    $dumpfile("nets.vcd");
    $dumpvars(1, core);
    #(2 * {half_ps});
    for (cycle = 1; cycle < {states}; cycle = cycle + 1) begin
      clock = 1;
      inputs <= #{latency_ps} script[cycle];
      #{half_ps} clock = 0;
      #{half_ps} $fdisplay(log, "%b", {{{outputs}}});
    end
    $fclose(log);
    $finish;
  end
endmodule
