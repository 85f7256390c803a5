// The 32-bit words of the LWC hardware API: Kaps et al., "Hardware API for Lightweight Cryptography".
package lwc_pkg;

  typedef logic [31:0] word_t;
  typedef logic [15:0] length_t;

  // The top four bits of an instruction or a status word.
  localparam logic [3:0] OpDecrypt = 4'h3;
  localparam logic [3:0] OpActivateKey = 4'h7;
  localparam logic [3:0] StatusSuccess = 4'he;
  localparam logic [3:0] StatusFailure = 4'hf;

  localparam logic [3:0] SegmentAd = 4'h1;
  localparam logic [3:0] SegmentPlaintext = 4'h4;
  localparam logic [3:0] SegmentCiphertext = 4'h5;
  localparam logic [3:0] SegmentTag = 4'h8;
  localparam logic [3:0] SegmentNonce = 4'hd;

  typedef struct packed {
    logic [3:0] segment;
    logic       partial;
    logic       end_of_input;
    logic       end_of_type;
    logic       last;
    logic [7:0] reserved;
    length_t    length;
  } header_t;

endpackage
