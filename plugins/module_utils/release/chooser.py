# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The one module file behind pytorch/2.8, pytorch/2.8.0 and each line's name. It chooses when it is loaded.

A link cannot do that: on a shared prefix all hosts read the same links, and need different releases.
"""

from __future__ import annotations

CHOOSER_NAME = "torchyard-module.tcl"
TO_CHOOSER = f"../../{CHOOSER_NAME}"
CHOOSER_SIGNATURE = "#%Module\n# Written by torchyard.gpu (role deploy), for Lmod and Environment Modules.\n"
CHOOSER = (
    CHOOSER_SIGNATURE
    + r"""# Loads the release that has the module's name or version, and that this host has verified.
set prefix [file normalize [file join [file dirname $ModulesCurrentModulefile] .. ..]]
set wanted [file tail $ModulesCurrentModulefile]

# Each line's module, and its directory in the prefix.
set all {current .}
foreach name [lsort [glob -nocomplain -tails -types d -directory $prefix/named *]] {
    lappend all $name named/$name
}

if {[regexp {^[0-9.]+$} $wanted]} {
    set lines $all
    set links {current previous}
    set version [string map {. {[.]}} $wanted]
    append version {([.][0-9]+)*}
} else {
    set lines [list $wanted [expr {$wanted eq "current" ? "." : "named/$wanted"}]]
    set links current
    set version {[0-9.]+}
}
set pattern "^$version-\[a-z\]+-\[0-9a-f\]{10}\$"

proc release_behind {link} {
    if {![file exists $link/modulefile]} { return "" }
    return [file tail [file dirname [file normalize $link/modulefile]]]
}

set found {}
# Unloading must undo what was loaded, even on another host or after a switch.
if {[info exists env(TORCHYARD_MODULE)] && [lindex [split $env(TORCHYARD_MODULE) :] 0] eq $wanted} {
    set loaded [lindex [split $env(TORCHYARD_MODULE) :] 1]
    if {[file exists $prefix/$loaded/modulefile]} { lappend found $loaded }
}
foreach link $links {
    foreach {name line} $lines {
        set id [release_behind $prefix/$line/$link]
        if {[regexp $pattern $id]} { lappend found $line/releases/$id }
    }
}

if {[llength $found]} {
    setenv TORCHYARD_MODULE $wanted:[lindex $found 0]
    source $prefix/[lindex $found 0]/modulefile
} else {
    module-whatis "PyTorch, on the hosts that it was deployed to"
    set advice "pytorch/$wanted is not deployed on this host. Load it inside your job, on a host that has it."
    foreach {name line} $all {
        set id [release_behind $prefix/$line/current]
        if {$id ne ""} { append advice "\nThis host has $id: module load pytorch/$name" }
    }
    set others ""
    foreach {name line} $lines {
        set use [expr {$line eq "." ? "" : "module use $prefix/$line/modulefiles; "}]
        foreach id [lsort [glob -nocomplain -tails -directory $prefix/$line/modulefiles/pytorch *-*]] {
            if {[regexp $pattern $id]} { append others "\n    ${use}module load pytorch/$id" }
        }
    }
    if {$others ne ""} { append advice "\nThese load anywhere, and may not import here:$others" }
    if {[module-info mode load]} {
        puts stderr $advice
        # After `break`, Lmod can end with status 0.
        if {[info exists ModuleTool] && $ModuleTool eq "Modules"} { break }
        error "pytorch/$wanted was not loaded"
    }
}
"""
)
