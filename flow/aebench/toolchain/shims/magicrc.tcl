source $env(AEBENCH_PDK_MAGICRC)
if {[llength [info commands units]] == 0} {
    proc units {args} {}
}
