# shellcheck shell=bash
# Options come from the program's own help, so they cannot fall out of step.
_netloupe() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words='' command=()
    local commands='info export tensor diff extract formats'
    [[ $COMP_CWORD -gt 1 && " $commands " == *" ${COMP_WORDS[1]} "* ]] && command=("${COMP_WORDS[1]}")
    case $previous in
        --direction) words='down right' ;;
        --theme) words='light dark' ;;
        --groups) words='auto none 1 2 3' ;;
        --heat) words='parameters weights macs activations time' ;;
        --costs) words='node group type' ;;
        --format) words=$(netloupe formats | cut -d ' ' -f 1) ;;
        *)
            if [[ $current == -* ]]; then
                words=$(netloupe "${command[@]}" --help | grep -oE -e '--[a-z-]+' | sort -u)
            else
                ((COMP_CWORD > 1)) || words=$commands
                mapfile -t COMPREPLY < <(compgen -W "$words" -f -- "$current")
                return
            fi
            ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o filenames -F _netloupe netloupe
