# Builds the clock tree, without the dummy loads that LibreLane's step would spend area on.

source $::env(SCRIPTS_DIR)/openroad/common/io.tcl
read_current_odb
source [file join [file dirname [info script]] wires.tcl]

source [file join [file dirname [info script]] gated_tree.tcl]
set root [[$::block findBTerm $::env(CLOCK_PORT)] getNet]
if {[llength [gates_on $root]]} {
    puts "Levels of the gated clock tree: [build_tree $root 1]"
} elseif {[array size is_register]} {
    clock_tree_synthesis -buf_list $::env(CTS_CLK_BUFFERS) -root_buf $::env(CTS_ROOT_BUFFER) \
        -sink_clustering_enable -sink_clustering_size $::env(CTS_SINK_CLUSTERING_SIZE) \
        -sink_clustering_max_diameter $::env(CTS_SINK_CLUSTERING_MAX_DIAMETER) \
        -dont_use_dummy_load -apply_ndr none
}
source $::env(SCRIPTS_DIR)/openroad/common/dpl.tcl

write_views
