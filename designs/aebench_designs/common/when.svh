// The terms of a one-hot multiplexer, such as when(load, block_i) | when(hold, state_q).
//
// A function has no type parameter, so a module or package declares term_t and then includes this
// file. Yosys can neither nest a `let` nor share a parameterised class among modules.

function automatic term_t when(logic select, term_t value);
  return {$bits(term_t) {select}} & value;
endfunction

// The same value from multiplexers rather than AND gates. Synthesis keeps the difference, so an
// exchange of the two moves a design's figures.
function automatic term_t gated(logic select, term_t value);
  return select ? value : '0;
endfunction
