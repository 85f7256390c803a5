-- What the staged copies of a design's VHDL call. Each library gets this package.
library ieee;
use ieee.std_logic_1164.all;

package aebench_support is
  -- Stands for a statement that is a fault only if it is elaborated.
  procedure refuse(cause : string);
  -- The staged copy of the file that the design calls `name`.
  function table(name, place : string) return string;
  -- A number from Verilog, with its sign in front, as a vector of that length.
  function to_bits(value : bit_vector; length : natural; fault : string) return bit_vector;
  function to_logic(value : bit_vector; length : natural; fault : string) return std_logic_vector;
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
end package body;
