// What is compiled between this file and cold_end.h is not optimised.
#pragma GCC push_options
#pragma GCC optimize("O0")
