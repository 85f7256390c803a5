"""What all of our own C++ is compiled with."""

STRICT_WARNINGS = ("-Wall", "-Wextra", "-Werror")
