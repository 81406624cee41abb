# Bash completion for each of the dltl programs. What it does not complete is taken for a file.

_dltl() {
    local program=${1/#\~/$HOME} typed=$2 flag=$3 choices=
    # Bash makes three words of --flag=value.
    [ "$flag" != = ] || flag=${COMP_WORDS[COMP_CWORD - 2]}
    case $flag in
        --format) choices='text json csv' ;;
        --engine) choices='fast naive' ;;
        --order) choices='time file' ;;
        --decimal) choices='point comma' ;;
        --separator) choices='comma semicolon tab' ;;
        --date-format) choices='dmy mdy ymd unix unix-ms excel julian' ;;
        *) [[ $typed != -* ]] ||
            choices=$("$program" --help | sed -nE 's/^  (-\w, )?(--[a-z-]+).*/\2/p') ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$typed")
}

complete -o default -F _dltl dltl-cross dltl-gen dltl-grind dltl-mc dltl-workbench
