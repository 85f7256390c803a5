// The 32-bit words of Kaps et al., "Hardware API for Lightweight Cryptography".
package lwc_pkg;

  typedef logic [31:0] word_t;
  typedef logic [15:0] length_t;

  // The top four bits of a status word.
  localparam logic [3:0] StatusSuccess = 4'he;
  localparam logic [3:0] StatusFailure = 4'hf;

  localparam logic [3:0] SegmentPlaintext = 4'h4;
  localparam logic [3:0] SegmentCiphertext = 4'h5;
  localparam logic [3:0] SegmentTag = 4'h8;

  // One bit tells apart the codes that pdi carries: encrypt 2, decrypt 3, activate key 7, hash 8.
  typedef struct packed {
    logic        hash;
    logic        key;
    logic        cipher;
    logic        decrypt;
    logic [27:0] reserved;
  } instruction_t;

  typedef struct packed {
    logic [3:0] segment;
    logic       partial;
    logic       end_of_input;
    logic       end_of_type;
    logic       last;
    logic [7:0] reserved;
    length_t    length;
  } header_t;

  // A word of a field, on its way to or from the core.
  typedef struct packed {
    word_t      data;
    logic [2:0] bytes;  // The leading ones count: 0 to 4.
    logic       last;   // Of the field.
  } piece_t;

  // The first word of so many bytes.
  function automatic logic [2:0] first_bytes(int unsigned bytes);
    return bytes >= 4 ? 3'd4 : 3'(bytes);
  endfunction

endpackage
