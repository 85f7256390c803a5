# Runs $env(STA_SCRIPT) in OpenROAD as if that were OpenSTA. LibreLane takes a program without the
# namespaces ord and utl for OpenSTA, and gives it no LEF files, without which the wheel cannot link.

source $::env(_TCL_ENV_IN)
foreach lef [concat [list $::env(TECH_LEF)] $::env(CELL_LEFS)] {
    read_lef $lef
}
proc ::posing_namespace_exists {name} {
    if {[string trimleft $name :] in {ord utl}} {
        return 0
    }
    uplevel 1 [list ::tcl::namespace::exists $name]
}
set subcommands [namespace ensemble configure ::namespace -map]
dict set subcommands exists ::posing_namespace_exists
namespace ensemble configure ::namespace -map $subcommands

source $::env(STA_SCRIPT)
