// The beat types of the stream interface, version 1: docs/interfaces.md.
package stream_pkg;

  typedef enum logic [2:0] {
    KindNonce   = 3'd0,
    KindAd      = 3'd1,
    KindText    = 3'd2,
    KindTag     = 3'd3,
    KindLengths = 3'd4,
    KindPreview = 3'd5,
    KindVerdict = 3'd7
  } kind_e;

endpackage
