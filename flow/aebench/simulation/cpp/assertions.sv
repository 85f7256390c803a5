// What a failed assertion calls: catalog/reading/assertions.py. It is defined in host.cpp.
import "DPI-C" function void aebench_assertion_failed(int number, int is_sampled, string scope);
