# shellcheck shell=bash
# Commands, options and their choices come from the program's own help, so they cannot fall out of step.
_netloupe() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} commands help words=''
    help=$(netloupe --help)
    commands=$(sed -nE 's/^  ([a-z][a-z-]+) .*/\1/p' <<<"$help")
    if ((COMP_CWORD > 1)) && grep -qxF -e "${COMP_WORDS[1]}" <<<"$commands"; then
        help=$(netloupe "${COMP_WORDS[1]}" --help)
    fi
    case $previous in
        --format) words=$(netloupe formats | cut -d ' ' -f 1) ;;
        --aspect) words='16:9 4:3 1:1 210:297 297:210' ;;
        --groups) words='auto none 1 2 3' ;;
        --*) words=$(awk -v option="$previous" '$1 == option && $2 ~ /\|/ { gsub(/\|/, " ", $2); print $2 }' <<<"$help") ;;
    esac
    if [[ -z $words && $current == -* ]]; then
        words=$(grep -oE -e '--[a-z-]+' <<<"$help" | sort -u)
    fi
    if [[ -n $words ]]; then
        mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
        return
    fi
    ((COMP_CWORD > 1)) || words=$commands
    mapfile -t COMPREPLY < <(compgen -W "$words" -f -- "$current")
}
complete -o filenames -F _netloupe netloupe
