#compdef dltl-cross dltl-gen dltl-grind dltl-mc dltl-workbench

_arguments '*:file:_files' --
