# Runs $shim(script) as the openroad or sta program would. The result is the exit status.

fconfigure stdout -buffering line

# The wheel has no exit. A `catch` in the script may swallow ours, so the status is kept too.
set shim(status) 0
proc exit {{status 0}} {
    set ::shim(status) $status
    throw {SHIM EXIT} "exit $status"
}

# LibreLane passes a flag that the wheel's global_connect does not know yet.
rename global_connect shim_global_connect
proc global_connect {args} {
    shim_global_connect
}

# LibreLane takes a program without the namespaces ord and utl for OpenSTA, and gives it no LEF
# files, without which the wheel links no netlist.
proc shim_pose_as_sta {} {
    source $::env(_TCL_ENV_IN)
    foreach lef [concat [list $::env(TECH_LEF)] $::env(CELL_LEFS)] {
        read_lef $lef
    }
    proc ::shim_namespace_exists {name} {
        if {[string trimleft $name :] in {ord utl}} {
            return 0
        }
        uplevel 1 [list ::tcl::namespace::exists $name]
    }
    set subcommands [namespace ensemble configure ::namespace -map]
    dict set subcommands exists ::shim_namespace_exists
    namespace ensemble configure ::namespace -map $subcommands
}

try {
    if {$shim(program) eq "sta"} {
        shim_pose_as_sta
    }
    source $shim(script)
} trap {SHIM EXIT} {} {
} on error {- shim_details} {
    puts stderr [dict get $shim_details -errorinfo]
    set shim(status) 1
}
if {$shim(metrics) ne ""} {
    utl::close_metrics $shim(metrics)
}
flush stdout
set shim(status)
