// See cold_begin.h.
#pragma GCC pop_options
