# Starts the Netgen that is unpacked in the folder of the first argument, in place of its own
# program, which needs the system's Tcl. Its start-up script loads a library by an absolute path.

set argv [lassign $argv shim_folder]
incr argc -1

rename load shim_load
proc load {library args} {
    shim_load [file join $::shim_folder [file tail $library]] {*}$args
}
source [file join $shim_folder netgen.tcl]
