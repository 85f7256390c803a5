// Prints the digest that `hash` gives for each line of messages.txt: a length, and then the bytes.
module hash_check;
  import hash_pkg::*;

  logic clk_i = 0, rst_ni = 1, in_valid_i = 0, in_recall_i = 0, in_finish_i = 0;
  logic in_ready_o, digest_valid_o;
  word_t in_data_i = '0;
  word_bytes_t in_bytes_i = '0;
  digest_t digest_o;

  hash u_hash (.*);

  task automatic tick();
    #1 clk_i = 1;
    #1 clk_i = 0;
    if ($time > 1_000_000) $fatal(1, "the hash hangs");
  endtask

  task automatic send(word_t word, int bytes, logic finish);
    {in_valid_i, in_data_i, in_bytes_i, in_finish_i} = {1'b1, word, word_bytes_t'(bytes), finish};
    while (!in_ready_o) tick();
    tick();
    in_valid_i = 0;
  endtask

  initial begin
    int file, left, bytes;
    logic [7:0] octet;
    word_t word;
    file = $fopen("messages.txt", "r");
    #1 rst_ni = 0;
    tick();  // The assertions need a sample of the reset state.
    #1 rst_ni = 1;
    while ($fscanf(file, "%d", left) == 1) begin
      while (left > 0) begin
        word = '1;
        for (bytes = 0; bytes < WordBits / 8 && left > 0; bytes++, left--) begin
          if ($fscanf(file, "%h", octet) != 1) $fatal(1, "a message is cut short");
          word[WordBits-1-8*bytes-:8] = octet;
        end
        send(word, bytes, 1'b0);
      end
      send('0, 0, 1'b1);
      do tick(); while (!digest_valid_o);
      $display("digest %h", digest_o);
    end
  end

endmodule
