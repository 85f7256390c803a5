# Runs $shim(script) as the openroad program would. The result is the exit status.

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

try {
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
