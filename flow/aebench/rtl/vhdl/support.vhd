-- What the staged copies of a design's VHDL call. Each library gets these packages.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

package aebench_support is
  -- Stands for a statement that is a fault only if it is elaborated.
  procedure refuse(cause : string);
  -- The staged copy of the file that the design calls `name`.
  function table(name, place : string) return string;
  -- A number from Verilog, with its sign in front, as a vector of that length.
  function to_bits(value : bit_vector; length : natural; fault : string) return bit_vector;
  function to_logic(value : bit_vector; length : natural; fault : string) return std_logic_vector;

  -- An aggregate is built from its `others`, one choice at a time, and takes the type of its place.
  function filled(first, last : natural; value : std_ulogic) return unsigned;
  function put(vector : unsigned; index : integer; value : std_ulogic) return unsigned;
  function put(vector : unsigned; low, high : integer; value : std_ulogic) return unsigned;
  function typed(vector : unsigned) return std_logic_vector;
  function typed(vector : unsigned) return unsigned;
  function typed(vector : unsigned) return signed;

  -- Standard functions for which GHDL makes no hardware.
  function rotate_left(vector : signed; count : natural) return signed;
  function rotate_right(vector : signed; count : natural) return signed;
  function rotate_left(vector : std_logic_vector; count : natural) return std_logic_vector;
  function rotate_right(vector : std_logic_vector; count : natural) return std_logic_vector;
  function conv_std_logic_vector(value : std_ulogic; size : integer) return std_logic_vector;
end package;

package body aebench_support is
  procedure refuse(cause : string) is
  begin
    assert false report "aebench: " & cause severity failure;
  end procedure;

  function table(name, place : string) return string is
  begin
    -- TABLES
    refuse(place & ": cannot find the file " & name & ". Put it beside the source or the manifest.");
    return "";
  end function;

  function to_bits(value : bit_vector; length : natural; fault : string) return bit_vector is
    constant given : bit_vector(value'length - 1 downto 0) := value;
    variable result : bit_vector(length - 1 downto 0) := (others => given(given'left));
  begin
    for i in given'range loop
      if i < length then
        result(i) := given(i);
      elsif given(i) /= given(given'left) then
        refuse(fault);
        exit;
      end if;
    end loop;
    return result;
  end function;

  function to_logic(value : bit_vector; length : natural; fault : string) return std_logic_vector is
  begin
    return to_stdlogicvector(to_bits(value, length, fault));
  end function;

  function filled(first, last : natural; value : std_ulogic) return unsigned is
    variable rising : unsigned(first to last);
    variable falling : unsigned(first downto last);
  begin
    if first < last then
      rising := (others => value);
      return rising;
    end if;
    falling := (others => value);
    return falling;
  end function;

  function put(vector : unsigned; index : integer; value : std_ulogic) return unsigned is
    variable result : unsigned(vector'range);
  begin
    result := vector;
    result(index) := value;
    return result;
  end function;

  function put(vector : unsigned; low, high : integer; value : std_ulogic) return unsigned is
    variable result : unsigned(vector'range);
  begin
    result := vector;
    for i in low to high loop
      result(i) := value;
    end loop;
    return result;
  end function;

  function typed(vector : unsigned) return std_logic_vector is
  begin
    return std_logic_vector(vector);
  end function;

  function typed(vector : unsigned) return unsigned is
  begin
    return vector;
  end function;

  function typed(vector : unsigned) return signed is
  begin
    return signed(vector);
  end function;

  function rotate_left(vector : signed; count : natural) return signed is
  begin
    return signed(rotate_left(unsigned(vector), count));
  end function;

  function rotate_right(vector : signed; count : natural) return signed is
  begin
    return signed(rotate_right(unsigned(vector), count));
  end function;

  function rotate_left(vector : std_logic_vector; count : natural) return std_logic_vector is
  begin
    return std_logic_vector(rotate_left(unsigned(vector), count));
  end function;

  function rotate_right(vector : std_logic_vector; count : natural) return std_logic_vector is
  begin
    return std_logic_vector(rotate_right(unsigned(vector), count));
  end function;

  function conv_std_logic_vector(value : std_ulogic; size : integer) return std_logic_vector is
  begin
    return std_logic_vector(resize(unsigned'(0 => value), size));
  end function;
end package body;

library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

-- GHDL makes no hardware for the predefined ones, which these hide.
package aebench_shifts is
  function "sll"(vector : bit_vector; count : integer) return bit_vector;
  function "srl"(vector : bit_vector; count : integer) return bit_vector;
  function "rol"(vector : bit_vector; count : integer) return bit_vector;
  function "ror"(vector : bit_vector; count : integer) return bit_vector;
end package;

package body aebench_shifts is
  function number(vector : bit_vector) return unsigned is
  begin
    return unsigned(std_logic_vector'(to_stdlogicvector(vector)));
  end function;

  function "sll"(vector : bit_vector; count : integer) return bit_vector is
  begin
    return to_bitvector(std_logic_vector(number(vector) sll count));
  end function;

  function "srl"(vector : bit_vector; count : integer) return bit_vector is
  begin
    return to_bitvector(std_logic_vector(number(vector) srl count));
  end function;

  function "rol"(vector : bit_vector; count : integer) return bit_vector is
  begin
    return to_bitvector(std_logic_vector(number(vector) rol count));
  end function;

  function "ror"(vector : bit_vector; count : integer) return bit_vector is
  begin
    return to_bitvector(std_logic_vector(number(vector) ror count));
  end function;
end package body;
